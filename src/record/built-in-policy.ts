// What still decides a call when kya cannot read its surroundings: the built-in rules, all of them on.
import { homedir } from 'node:os';
import { kyaPath } from '../config/home.ts';
import { parseSettings } from '../policy/settings.ts';
import { type ModeFlags, resolveMode } from './mode.ts';
import { attempt, type Policy } from './policy.ts';

/** The result, or `undefined`, for what kya can do without. */
export const quietly = <T>(work: () => T): T | undefined => attempt(() => {}, work);

/** It reads no file and never throws. The guard knows `~` and the usual home folders without being told the home. */
export const builtInPolicy = (cwd: string, flags: ModeFlags): Policy => ({
  ...resolveMode(flags, []),
  context: { cwd, home: quietly(homedir), kyaFolder: quietly(kyaPath), settings: parseSettings({}) },
  outlets: [],
});
