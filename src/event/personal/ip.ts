import type { Pattern } from '../pattern.ts';
import { type Kind, raw, regex } from './kind.ts';

/** A server that a command or URL names is no person, and an investigation needs to see it. */
const AFTER_SERVER = raw`@|\/\/\[?|\b(?:ping6?|dig|ssh|scp|nc|ncat|curl|wget|telnet|nslookup|traceroute|ifconfig) [^\n|;&"']{0,100}`;
/** A client's port has five digits. */
const SERVICE_PORT = raw`:\d{1,4}\b`;
const AFTER_VERSION = raw`(?:version|\bver|\bv)\W{1,4}|[a-z]\/|[=~^<>]=`;
/** Loopback, private, link-local, shared, multicast and reserved ranges, and the likes of 8.8.8.8 and 1.2.3.4. */
export const NOBODYS_IP = raw`(?=(?:\d{1,3}\.){3}\d)(?:(?:0|10|127|22[4-9]|2[3-5]\d|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.|\d\.\d\d?\.\d\.\d\b)`;
const OCTET = raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;

export const IPV4: Kind = {
  flag: 'pii:ip',
  sign: /\.\d{1,3}\.\d{1,3}\.\d/,
  source: raw`(?=\d{1,3}\.)(?<!${AFTER_SERVER}|${AFTER_VERSION})(?:${OCTET}\.){3}(?!0)${OCTET}(?![\w-]|\.\w|${SERVICE_PORT})`,
};

/** Global unicast addresses only. */
export const IPV6: Pattern = {
  flag: 'pii:ip',
  regex: regex(
    raw`(?=2[\da-f]{3}:)(?<![\w:.]|${AFTER_SERVER})2[\da-f]{3}`,
    raw`(?:(?::[\da-f]{1,4}){7}|(?::[\da-f]{1,4}){1,5}:(?::[\da-f]{1,4}){1,5})(?![\w:])`,
  ),
  hint: (text) => text.includes(':') && /2\w\w\w:[\dA-Fa-f]{1,4}:[\dA-Fa-f]{0,4}:/.test(text),
};
