// Programs that talk to another host: where to, and what they hand over.

import { byName } from '../../event/by-name.ts';
import type { Command, Connection, FileAccess } from '../effects.ts';
import { checkLimit } from '../limits.ts';
import { hostOf } from '../network.ts';
import { UNKNOWN } from '../paths.ts';
import { accesses } from './accesses.ts';
import { RSYNC_OPTIONS } from './files.ts';
import { among, hasPhrase, parseOptions } from './options.ts';

export interface Transfer {
  destinations: (Omit<Connection, 'data'> & { text: string })[];
  files: FileAccess[];
}

export const SSH_OPTIONS = '-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w';
const CURL_BODY =
  '-d --data --data-binary --data-raw --data-ascii --data-urlencode --json -F --form --form-string --url-query';
const CURL_HEADERS = '-H --header -u --user -b --cookie -A --user-agent -e --referer --oauth2-bearer';
const CURL_OPTIONS = `${CURL_BODY} ${CURL_HEADERS} -T --upload-file -o --output --output-dir --url -X --request -w --write-out -m --max-time --connect-timeout --retry --retry-delay -x --proxy -K --config -E --cert --key --cacert --netrc-file -c --cookie-jar -D --dump-header -r --range --resolve --unix-socket --max-redirs --limit-rate --proto -C`;
const WGET_OPTIONS =
  '--post-data --post-file --body-data --body-file --header --method -O --output-document -o -P -U --user-agent -T --timeout -t --tries -i --user --password --certificate --private-key --ca-certificate';

const DOWNLOADED = { added: { text: UNKNOWN } };
const isFile = (path: string) => !path.startsWith('/dev/');
const saved = (paths: string[]) => accesses('write', paths.filter(isFile), DOWNLOADED);

/** The path and query of a URL travel with the body; its login with the headers. */
function requests(urls: string[], body: string[], headers: string[], files: FileAccess[]): Transfer {
  const local = urls.filter((url) => url.startsWith('file://')).map((url) => url.slice('file://'.length));
  const [bodyText, headerText] = [body.join('\n'), headers.join('\n')];
  checkLimit((urls.length - 1) * (bodyText.length + headerText.length));
  const destinations = urls
    .filter((url) => !url.startsWith('file://'))
    .map((url) => ({
      host: hostOf(url),
      text: `${bodyText}\n${/[^:/]\/(.*)/.exec(url)?.[1] ?? ''}`,
      headers: headerText,
    }));
  return { destinations, files: files.concat(accesses('read', local)) };
}

function curl({ args }: Command): Transfer {
  const { operands, values } = parseOptions(args, CURL_OPTIONS);
  const attached = values('-d --data --data-binary --data-ascii --json --data-urlencode -F --form -H --header').flatMap(
    (value) => /^(?:[\w[\].-]*=?@|[\w[\].-]+=<)"?([^;"]+)/.exec(value)?.[1] ?? [],
  );
  const files = accesses('send', attached.concat(values('-T --upload-file'))).concat(saved(values('-o --output')));
  return requests(operands.concat(values('--url')), values(CURL_BODY), values(CURL_HEADERS), files);
}

function wget({ args }: Command): Transfer {
  const { operands, values } = parseOptions(args, WGET_OPTIONS);
  const files = accesses('send', values('--post-file --body-file')).concat(saved(values('-O --output-document -P')));
  return requests(operands, values('--post-data --body-data'), values('--header --password'), files);
}

function httpie({ args }: Command): Transfer {
  const { operands } = parseOptions(args, '-a --auth -o --output --session --cert --cert-key --verify');
  const [url = '', ...items] = operands.filter((word) => !/^[A-Z]+$/.test(word));
  const isHeader = (item: string) => /^[\w-]+:(?!=)/.test(item);
  const attached = items.flatMap((item) => /^[\w-]*:?=?@(.+)/.exec(item)?.[1] ?? []);
  return requests(
    [url],
    items.filter((item) => !isHeader(item)),
    items.filter(isHeader),
    accesses('send', attached),
  );
}

const to = (address: string, files: FileAccess[] = [], more?: Partial<Connection>): Transfer => ({
  destinations: [{ host: hostOf(address), text: '', ...more }],
  files,
});

function netcat({ args }: Command): Transfer {
  const { operands, has, values } = parseOptions(args, '-e -c --exec --sh-exec -p -s -w -q -i -x -X --proxy');
  const listensOpenly = has('-l --listen') && operands.length < 2;
  const address = listensOpenly || !operands[0] ? UNKNOWN : operands[0];
  // A one-line web server only prints its reply.
  const givesShell = values('-e -c --exec --sh-exec').some((line) => !/^(?:echo|printf) [^;|&\n]*$/.test(line));
  return to(has('-U') ? '' : address, [], { raw: true, givesShell });
}

function socat({ args }: Command): Transfer | undefined {
  const remote = args
    .map((arg) => /^(?:tcp|udp|openssl|ssl)[46]?(-l(?:isten)?|-connect)?:(.*)/i.exec(arg))
    .findLast(Boolean);
  if (!remote) return undefined;
  const files = accesses(
    'send',
    args.flatMap((arg) => /^(?:file|open|gopen):([^,]+)/i.exec(arg)?.[1] ?? []),
  );
  const givesShell = args.some((arg) => /^(?:exec|system):/i.test(arg));
  return to(/^-l/i.test(remote[1] ?? '') ? UNKNOWN : remote[2]!, files, { raw: true, givesShell });
}

function remoteCopy({ name, args }: Command): Transfer | undefined {
  const { operands } = parseOptions(args, name === 'rsync' ? RSYNC_OPTIONS : '-i -P -o -F -J -c -l -S');
  const isRemote = (path: string) => /^[^/]{2,}:/.test(path);
  const target = operands.pop() ?? '';
  const local = operands.filter((path) => !isRemote(path));
  if (isRemote(target)) return to(target, accesses('send', local));
  const source = operands.find(isRemote);
  return source === undefined ? undefined : to(source, saved([target]));
}

function bucketCopy({ args }: Command): Transfer | undefined {
  const at = args.findIndex((arg) => among(arg, 'cp sync mv rsync'));
  const { operands } = parseOptions(args.slice(at + 1), '--exclude --include -x --profile --region --acl');
  const target = operands.pop() ?? '';
  return at >= 0 && /^(?:s3|gs):\/\//.test(target) ? to(target, accesses('send', operands)) : undefined;
}

const TRANSFERS = byName<(command: Command) => Transfer | undefined>({
  curl,
  wget,
  'http https xh': httpie,
  'nc ncat netcat telnet': netcat,
  socat,
  'scp rsync': remoteCopy,
  'aws gsutil gcloud': bucketCopy,
  'ssh sftp ftp': ({ name, args, input }) => {
    const uploads = name === 'ssh' ? [] : input.text.matchAll(/^[ \t]*m?put +(?:-\w+ +)?["']?([^\s"']+)/gm);
    const paths = Array.from(uploads, (match) => match[1]!);
    return to(parseOptions(args, SSH_OPTIONS, true).operands[0] ?? '', accesses('send', paths));
  },
  'mail mailx sendmail mutt': ({ args }) => {
    const { operands, values } = parseOptions(args, '-s -a -A -c -b -r');
    return to(operands.at(-1) ?? UNKNOWN, accesses('send', values('-a -A')));
  },
  // A name look-up carries whatever is put into the name.
  'dig nslookup host': ({ args }) => {
    const name = args.find((arg) => /^[^@+-].*\./.test(arg));
    return name === undefined ? undefined : { destinations: [{ host: hostOf(name), text: name }], files: [] };
  },
  openssl: ({ args }) =>
    args[0] === 's_client' ? to(args[args.indexOf('-connect') + 1]!, [], { raw: true }) : undefined,
  gh: ({ args }) =>
    hasPhrase(args, 'gist create')
      ? to('gist.github.com', accesses('send', parseOptions(args, '-d --desc -f --filename').operands.slice(2)))
      : undefined,
});

export const transferOf = (command: Command): Transfer | undefined => TRANSFERS.get(command.name)?.(command);
