// Hosts, judged by their spelling alone. Nothing is looked up.

/** `public` is a raw address that is not loopback, private or link-local. `named` is any other name. */
export type Reach = 'loopback' | 'private' | 'public' | 'named';

/** The host in a URL, in `user@host:path` or in `host:port`. */
export function hostOf(address: string): string {
  const authority = /^(?:[a-z][a-z\d+.-]{0,20}:\/\/)?([^/?#]*)/i.exec(address)![1]!;
  const host = authority.slice(authority.lastIndexOf('@') + 1).toLowerCase();
  if (host[0] === '[') return host.slice(1).split(']')[0]!;
  return /^[\da-f]*:[\da-f]*:[\da-f:.]*$/.test(host) ? host : host.split(':')[0]!;
}

const NETWORK_URL =
  /^(?:jdbc:|(?:git|sparse)\+)?(?:https?|wss?|s?ftps?|ssh|git|svn|tcp|oci|docker|postgres(?:ql)?|mysql|mariadb|rediss?|mongodb|clickhouse|amqps?)(?:\+\w+)?:\/\//i;

/** As opposed to `file://`, `unix://` and the schemes that applications make up. */
export const isNetworkUrl = (text: string): boolean => text.includes('://') && NETWORK_URL.test(text);

const MAX_ADDRESS = 4096;

/** The hosts in an address that may list several, as in `mongodb://user@a:1,b:2/shop`. A socket's path has none. */
export function hostsIn(address: string): string[] {
  if (address.includes('://') && !isNetworkUrl(address)) return [];
  const rest = address.slice(0, MAX_ADDRESS).replace(NETWORK_URL, '');
  // The login goes first, so that no part of a password is taken for a host.
  const [list = ''] = rest.replace(/^(?:[^/]*|[^/:@]*:(?!\d+\/)[^@]*)@/, '').split(/[/?#]/, 1);
  return list
    .split(',', 16)
    .map(hostOf)
    .filter((host) => /^[\p{L}\d:¤][\p{L}\d_.:¤-]*$/u.test(host));
}

export function reachOf(host: string): Reach {
  if (/^(?:localhost|0\.0\.0\.0|0|::1?|127(?:\.\d+){1,3}|host\.docker\.internal|)$|\.localhost$/.test(host)) {
    return 'loopback';
  }
  if (host.includes(':')) return /^f(?:[cd]|e[89ab])/.test(host) ? 'private' : 'public';
  if (!/^(?:\d+\.){3}\d+$|^(?:\d{8,10}|0x[\da-f]{8})$/.test(host)) return 'named';
  return /^(?:10|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\./.test(host) ? 'private' : 'public';
}

/** On this machine or its own network. */
export const isNearby = (host: string): boolean => ['loopback', 'private'].includes(reachOf(host));
