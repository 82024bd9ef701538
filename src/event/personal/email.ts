import type { Pattern } from '../pattern.ts';
import { raw, regex } from './kind.ts';

const LETTER = raw`a-z\d\u00c0-\u024f`;
const MAILBOX = raw`[${LETTER}_][${LETTER}_.+'-]{0,63}(?:@|%40)`;
const DOMAIN = raw`(?:[${LETTER}-]{1,63}\.){1,5}[a-z]{2,24}(?![\w@-]|\.\w)`;
const ADDRESS = regex(
  raw`(?:(?<![${LETTER}_])|(?<=%[\da-f]{2}))(?=${MAILBOX})`,
  // A login, as in ssh, scp or a URL, or an address that belongs to nobody.
  raw`(?!git@|no-?reply@)(?<![\w.+'-][.+-]|\w'|:\/\/(?:[^\s/@,"]{0,64}:)?)`,
  raw`(?<!\b(?:ssh|sftp|mosh|ssh-copy-id)(?: {1,3}-\S{1,40}(?: {1,3}[^\s-]\S{0,80})?){0,8} {1,3}["']?(?:[\w\\]{1,40}[@\\])?)`,
  MAILBOX,
  DOMAIN,
  raw`(?!:(?:["']?[/~]|[\w.-]{1,64}\/)|:(?<=\b(?:scp|rsync) .{1,300}))`,
  raw`(?<!\.(?:png|jpe?g|gif|svg|webp|[cm]?js|ts|json|css|tgz|patch|service|local|localdomain))`,
);
const AT_DOMAIN = regex(raw`(?:@|%40)[${LETTER}-]{1,63}\.[${LETTER}]`);

export const EMAIL: Pattern = {
  flag: 'pii:email',
  regex: ADDRESS,
  hint: (text) => (text.includes('@') || text.includes('%40')) && text.search(AT_DOMAIN) >= 0,
};
