// Credentials in the part of an address before its `@`.
import { isPlaceholder, looksRandom } from './random.ts';
import type { Secret } from './span.ts';
import { isReference, looksGenerated } from './values.ts';

/**
 * A password may hold an `@`, or a slash unless it starts as a port and a path would. Go's and Oracle's drivers have
 * forms of their own.
 */
const USER_INFO =
  /(?<scheme>:\/\/)(?<user>[^\s/:@"'?#]{0,256}(?:@[\w.-]{1,64}(?=:[^\s/@]{1,256}@))?)(?::(?<password>[^\s/"']{0,256}|(?!\d{1,5}[/?#,]|\$)[^\s"'@]{1,128}))?@(?=[\w[$%{/])/dg;
const DRIVER =
  /(?:(?<![\w:/])\w{1,64}:(?!\/\/)(?=[^\s@]{1,128}@(?:tcp|unix)\()|:(?:thin|oci):\w{1,64}\/)(?<password>[^\s@]{1,128})@/dg;

export function findUserInfo(text: string, found: Secret[]): void {
  if (!text.includes('@')) return;
  const hasDriver = ['@tcp(', '@unix(', 'jdbc:oracle'].some((mark) => text.includes(mark));
  const matches = [
    ...(text.includes('://') ? text.matchAll(USER_INFO) : []),
    ...(hasDriver ? text.matchAll(DRIVER) : []),
  ];
  for (const match of matches) {
    const { user, password } = match.groups!;
    const add = (part: string, real: boolean) => {
      const [start, end] = match.indices!.groups![part]!;
      found.push({
        start,
        end,
        kind: 'url-password',
        real,
        inNames: part === 'password' && user !== undefined && !password!.includes('/'),
      });
    };
    if (user?.endsWith('[secret') || user?.endsWith('[pii')) continue;
    // A token often stands in the user's place.
    if (user && looksGenerated(user, 12) && !isReference({ text: user, quote: '' })) add('user', false);
    if (password && !isReference({ text: password, quote: '' }))
      add(
        'password',
        password.length >= 8 && !/[/$]/.test(password) && looksRandom(password) && !isPlaceholder(password),
      );
  }
}
