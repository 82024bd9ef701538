// Programs that change files by a script: `sed -i` and its kin, and editors that are given their commands.
import type { FileAccess } from '../effects.ts';
import { checkLimit, sizeOf } from '../limits.ts';
import { UNKNOWN } from '../paths.ts';
import { accesses, type Roles } from './accesses.ts';
import { among, parseOptions } from './options.ts';
import { replacementsIn } from './output.ts';

const DELETES_EVERY_LINE = /^(?:%|1?,\$?)? ?d(?:elete)?$/;

function edits(paths: string[], script: string): FileAccess[] {
  return accesses('edit', paths, { added: { text: replacementsIn(script), taint: { filter: script } } });
}

/** A program whose first operand is its script, unless an option gives that. */
export function scripted(otherOptions: string, scriptOptions: string): Roles {
  const valued = `${otherOptions} ${scriptOptions}`;
  return ({ name, args }) => {
    // BSD's sed takes the backup's extension as a word of its own, which may be empty.
    const given = args.filter(
      (arg, i) => arg && !(name === 'sed' && args[i - 1] === '-i' && /^\.(?:bak|orig)$/.test(arg)),
    );
    const { operands, has, values } = parseOptions(given, valued);
    // yq's verb, and the extension that gawk's `-i` loads.
    const words = among(operands[0], name === 'yq' ? 'e eval' : 'inplace') ? operands.slice(1) : operands;
    const script = has(scriptOptions) ? values(scriptOptions).join('\n') : (words[0] ?? '');
    const paths = has(scriptOptions) ? words : words.slice(1);
    if (!has('-i --in-place --inplace')) return accesses('read', paths);
    return DELETES_EVERY_LINE.test(script) ? accesses('write', paths, { added: { text: '' } }) : edits(paths, script);
  };
}

/** For Perl and Ruby, as in `-pi.bak`. */
export const editsInPlace = (args: string[]): boolean => args.some((arg) => /^-[anlp]*i/.test(arg));

export const sd: Roles = ({ args }) => {
  const { operands, has } = parseOptions(args, '-f --flags -n');
  const [find, replacement, ...paths] = operands;
  return has('-p --preview') ? accesses('read', paths) : edits(paths, `s/${find}/${replacement}/`);
};

const SAVES = /^(?:w(?:rite|q|q?a(?:ll)?)?|x(?:it|a)?|up(?:date)?|sav(?:eas)?)!?(?: +(?:>> *)?([^\s!]\S*))?$/;
const OPENS = /^(?:e(?:dit)?|args|badd)!? +(\S+)$/;
const PRINTS = /^(?:[%\d,$]{0,20}|g\/.*\/) ?(?:p|print|n|nu|number|l|list)$|^w(?:rite)?!? +(?:!|\/dev\/stdout)/;

/** `ex`, `ed`, and `vi` and its heirs. Their commands come from options and from standard input. */
export const lineEditor: Roles = ({ args, input }, { home }) => {
  checkLimit(input.text.length + sizeOf(args));
  const { operands, values, has } = parseOptions(args, '-c --cmd -u -U -i -S -T -w -W');
  const given = operands.filter((word) => word[0] === '+').map((word) => word.slice(1));
  const script = [...values('-c --cmd'), ...given, input.text].join('\n');
  const steps = script.split(/[\n|]/).map((step) => step.trim().replace(/^:/, ''));
  const named = (pattern: RegExp) =>
    steps.flatMap((step) => pattern.exec(step)?.[1]?.replace(/^~(?=\/)/, () => home) ?? []);
  const paths = operands.filter((word) => word[0] !== '+').concat(named(OPENS));
  const shown = steps.some((step) => PRINTS.test(step)) ? accesses('read', paths) : [];
  const isKnownToEnd = !has('-S') && !script.includes(UNKNOWN) && steps.some((step) => /^q(?:uit|a)?!?$/i.test(step));
  if (isKnownToEnd && !steps.some((step) => SAVES.test(step))) return shown;
  const targets = paths.concat(named(SAVES));
  const empties = steps.some((step) => step[0] !== 'd' && DELETES_EVERY_LINE.test(step));
  return shown.concat(empties ? accesses('write', targets, { added: { text: script } }) : edits(targets, script));
};
