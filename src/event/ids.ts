import { hash, randomBytes } from 'node:crypto';
import { isSessionHash } from './event.ts';

/** A source's own identity for a call, widest scope first: `['otel', traceId, spanId]`. */
export type Key = readonly (string | number)[];

export const eventId = (key: Key): string => hash('sha256', key.join('\0')).slice(0, 16);

export const randomId = (): string => randomBytes(8).toString('hex');

/** The key that a coding host's hook and its transcript both use for one tool call. */
export const toolCallKey = (sessionId: string, callId: string): Key =>
  // Providers issue long random ids, which a fork or a resumed session copies. Short ones are counters.
  callId.length >= 20 && !/^functions\.|[-_:]\d{1,4}$/.test(callId) ? ['call', callId] : ['call', sessionId, callId];

/** 52 bits, so that the table can hold it as a number. Truncation also rules out length extension. */
export const keyedHash = (secret: string, text: string): string => hash('sha256', secret + text).slice(0, 13);

/** Stands for a session where its id must not show. */
export const sessionHash = (hashKey: string, sessionId: string): string =>
  isSessionHash(sessionId) ? sessionId : `s-${keyedHash(hashKey, `session\0${sessionId}`)}`;
