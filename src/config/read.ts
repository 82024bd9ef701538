// Reads kya's own JSON files. Light enough for the hook.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { codeOf, messageOf, UserError } from '../errors.ts';
import { isObject, type Json } from '../event/json.ts';
import { kyaPath } from './home.ts';

export function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    // Node's own message for this names no path.
    throw codeOf(error) === 'EISDIR' ? new UserError(`${path} is a folder.`, 'Name a file.') : error;
  }
}

/** A file's lines, or none if there is no such file. */
export const linesIn = (path: string): string[] => (existsSync(path) ? readText(path).split('\n') : []);

/** The names in a folder, sorted, or none if there is no such folder. */
export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** The file's value, or `undefined` if there is no such file. */
export function readJson(path: string): unknown {
  if (!existsSync(path)) return undefined;
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path} is not valid JSON: ${messageOf(error)}`, 'Correct the file or remove it.');
  }
}

/** `~/.kya/config.json`. Each feature checks its own keys. */
export function userConfig(): Json {
  const path = kyaPath('config.json');
  const config = readJson(path) ?? {};
  if (!isObject(config)) throw new UserError(`${path} must hold a JSON object.`);
  return config;
}
