// Reads what a config says of a server or a destination. Its address and headers may hold a secret, and the errors
// of `fetch` quote what they refuse, so both are checked first.
import { UserError } from './errors.ts';

/** Fills in `${NAME}`, so that no secret has to be in a file. */
export const withVariables = (text: string): string =>
  text.replace(/\$\{(\w+)\}/g, (_, name: string) => {
    if (!process.env[name]) throw new UserError(`The variable ${name} is not set.`);
    return process.env[name];
  });

export function parseAddress(url: string): URL {
  const address = URL.parse(url);
  if (!address || !/^https?:\/\//i.test(url)) throw new UserError('The address is not an http(s) URL.');
  if (address.username || address.password) throw new UserError('Move the credentials from the address to "headers".');
  return address;
}

/** Of two with one name, the later stands. */
export function parseHeaders(entries: [name: string, value: string][]): Headers {
  const headers = new Headers();
  for (const [name, value] of entries) {
    try {
      headers.set(name, value);
    } catch {
      throw new UserError(`The header ${name} has a character that HTTP does not allow.`);
    }
  }
  return headers;
}
