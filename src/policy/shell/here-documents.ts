// Takes the text of here-documents out of a long script, so that only its code counts against the limit of work.
// A pattern guesses where they are, and the parser confirms each guess before the text goes back into the tree.
import { forEachChild, type SyntaxNode } from 'unbash';

interface Body {
  delimiter: string;
  quoted: boolean;
  text: string;
}

/** By the place in the shortened script where a blank line stands for them. */
type Bodies = Map<number, Body>;

const OPERATOR = /<<-?[ \t]{0,8}(['"\\]?)([\w-]{1,64})/g;
const MAX_BODIES = 200;

/** Where the closing line starts. Inside `$(...)`, any line that starts with the delimiter and has a `)` closes too. */
function endOfBody(source: string, start: number, delimiter: string): number {
  const closing = new RegExp(String.raw`\n\t*${delimiter}(?:\n|$|[^\n]*\))`, 'g');
  closing.lastIndex = start - 1;
  return (closing.exec(source)?.index ?? source.length - 1) + 1;
}

export function takeBodies(source: string): { code: string; bodies: Bodies } {
  const bodies: Bodies = new Map();
  let code = '';
  let copied = 0;
  OPERATOR.lastIndex = 0;
  for (let tried = 0; tried < MAX_BODIES; tried++) {
    const [, quote, delimiter] = OPERATOR.exec(source) ?? [];
    const start = source.indexOf('\n', OPERATOR.lastIndex) + 1;
    if (!delimiter || !start) break;
    const end = endOfBody(source, start, delimiter);
    const text = source.slice(start, end);
    OPERATOR.lastIndex = end;
    // Without quotes, a body that may expand something is code.
    if (!text || (!quote && /[$`]|\\\n/.test(text))) continue;
    code += source.slice(copied, start);
    bodies.set(code.length, { delimiter, quoted: Boolean(quote), text });
    code += '\n';
    copied = end;
  }
  return { code: code + source.slice(copied), bodies };
}

/** Puts back, and takes off the list, each body that the parser found where it was expected. */
export function putBack(node: SyntaxNode, bodies: Bodies): void {
  if (node.type === 'HereDoc') {
    const body = bodies.get(node.body.pos);
    if (!body || body.delimiter !== node.delimiter?.value || body.quoted !== node.delimiter.quoted) return;
    if (node.body.text !== '\n' || node.body.parts) return;
    Object.assign(node.body, { text: body.text });
    bodies.delete(node.body.pos);
  } else if (!isEndedByText(node)) forEachChild(node, (child) => putBack(child, bodies));
}

/** A backtick or a bracket in a body could end these, so what is inside them stays code. */
const isEndedByText = (node: SyntaxNode) =>
  node.type === 'CommandExpansion' ? node.text[0] === '`' : /^(?:Parameter|Brace|Arithmetic|Ext|Glob)/.test(node.type);
