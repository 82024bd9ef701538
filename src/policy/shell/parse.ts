// Calls the shell parser so that no text can stall it, as a host lets a call through when its hook times out.
import { forEachChild, type ParsedScript, parseRegion, type SyntaxNode } from 'unbash';
import { costOfText, MAX_HERE_DOCUMENTS, maxNesting } from '../limits.ts';
import { putBack, takeBodies } from './here-documents.ts';
import { type Session, spend } from './scope.ts';

/** Up to this length, a script is within the limit of work even if all of it is code. */
const LONG_SCRIPT = 100_000;

/** The parser's own limit of nesting. The only way to a lower one is `parseRegion`, started part of the way down. */
const PARSER_LEVELS = 256;

/** The nodes that use up a level. At its limit the parser leaves their content unread, and does not always say so. */
const LEVELS = [
  'Script',
  'ParameterExpansion',
  'BraceExpansion',
  'ArithmeticExpansion',
  'ArithmeticCommand',
  'ExtendedGlob',
];

/** A noncharacter that splits `<<`. In data it does no harm, and in code it shows as the name of an input file. */
const SPLIT = '\uFDD0';

/** The parser's time grows with the square of the open here-documents, and only it can tell which `<<` opens one. */
function splitExcessOperators(source: string): string {
  let count = 0;
  return source.replace(/<(?=[\\\n]*<)/g, () => (++count > MAX_HERE_DOCUMENTS ? `<${SPLIT}` : '<'));
}

function hidesCode(node: SyntaxNode, levels: number): boolean {
  if (node.type === 'Script' && node.errors?.some(({ message }) => message.includes('nesting'))) return true;
  if (node.type === 'Redirect' && node.target?.text.startsWith(SPLIT)) return true;
  // A split may have moved the end of such a here-document.
  if (node.type === 'HereDoc' && node.delimiter?.value.includes('<')) {
    if ((node.delimiter.value + node.body.text).includes(SPLIT)) return true;
  }
  const left = LEVELS.includes(node.type) ? levels - 1 : levels;
  let found = left < 0;
  forEachChild(node, (child) => {
    found ||= hidesCode(child, left);
  });
  return found;
}

const isLetterOrDigit = (code: number) =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code > 127;

/** Spaces and punctuation. Every word, operator and level of nesting takes at least one. */
function countMarks(source: string): number {
  let marks = 0;
  for (let at = 0; at < source.length; at++) if (!isLetterOrDigit(source.charCodeAt(at))) marks++;
  return marks;
}

interface Parsed {
  script: ParsedScript;
  /** The script may do more than its tree shows. */
  isCut: boolean;
}

/** The parser cannot be stopped, so its work is paid for before it starts. */
function parseCode(source: string, session: Session): Parsed {
  spend(session, source.length >> 3);
  const marks = countMarks(source);
  spend(session, 2 * marks);
  const levels = maxNesting(source.length);
  const text = marks > MAX_HERE_DOCUMENTS ? splitExcessOperators(source) : source;
  const script = parseRegion(text, 0, text.length, PARSER_LEVELS - levels);
  return { script, isCut: marks >= levels && hidesCode(script, levels) };
}

export function parseScript(source: string, session: Session): Parsed {
  if (source.length > LONG_SCRIPT) {
    spend(session, costOfText(source.length));
    const { code, bodies } = takeBodies(source);
    const parsed = parseCode(code, session);
    putBack(parsed.script, bodies);
    if (bodies.size === 0) return parsed;
  }
  return parseCode(source, session);
}
