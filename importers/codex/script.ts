// In code mode, the model sends Codex a script that calls `tools.NAME(arguments)`. It is parsed here, never run.
import { type AnyNode, parse } from 'acorn';
import { simple } from 'acorn-walk';
import { type ToolCall, toAction } from '../../src/event/action.ts';
import type { Draft } from '../../src/event/draft.ts';
import { summarise } from '../../src/event/summary.ts';

/** Bounds on a script, and on what it may make of its own constants, which can double in size at each step. */
const LIMITS = { steps: 20_000, text: 4 << 20 };

type Scope = Map<string, AnyNode>;

const nameOf = (node: AnyNode) =>
  node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : '';

/** The value of a constant expression. In text, a part that only running would tell is written as `$UNKNOWN`. */
function evaluator(scope: Scope): (node: AnyNode | null | undefined) => unknown {
  let steps = 0;
  let made = 0;
  function text(parts: unknown[], separator = ''): string {
    const words = parts.map((part) => (part === undefined || typeof part === 'object' ? '$UNKNOWN' : String(part)));
    for (const word of words) made += word.length + separator.length;
    if (made > LIMITS.text) throw new RangeError('too much text');
    return words.join(separator);
  }
  return function value(node): unknown {
    if (++steps > LIMITS.steps) throw new RangeError('too many steps');
    switch (node?.type) {
      case 'Literal':
        if (typeof node.value === 'string') return text([node.value]);
        return node.regex || node.bigint ? undefined : node.value;
      case 'Identifier':
        return value(scope.get(node.name));
      case 'TemplateLiteral':
        return text(
          node.quasis.flatMap((quasi, i) => [quasi.value.cooked, quasi.tail ? '' : value(node.expressions[i])]),
        );
      case 'TaggedTemplateExpression':
        return text(
          node.quasi.quasis.map((quasi) => quasi.value.raw),
          '$UNKNOWN',
        );
      case 'BinaryExpression':
        return node.operator === '+' ? text([value(node.left), value(node.right)]) : undefined;
      case 'ArrayExpression':
        return node.elements.map(value);
      case 'ObjectExpression':
        return Object.fromEntries(
          node.properties.flatMap((item) => (item.type === 'Property' ? [[nameOf(item.key), value(item.value)]] : [])),
        );
      case 'CallExpression': {
        if (node.callee.type !== 'MemberExpression' || nameOf(node.callee.property) !== 'join') return undefined;
        const list = value(node.callee.object);
        return Array.isArray(list) ? text(list, String(value(node.arguments[0]) ?? ',')) : undefined;
      }
      default:
        return undefined;
    }
  };
}

/** A loop over a list that the script spells out: `for (const cmd of LIST)` or `LIST.map((cmd) => ...)`. */
interface Loop {
  name: string;
  list: AnyNode;
  body: AnyNode;
}

function findCalls(source: string): ToolCall[] {
  const scope: Scope = new Map();
  const loops: Loop[] = [];
  const found: { tool: string; node: AnyNode; args?: AnyNode }[] = [];
  simple(parse(source, { ecmaVersion: 'latest', sourceType: 'module', allowReturnOutsideFunction: true }), {
    VariableDeclarator({ id, init }) {
      if (init) scope.set(nameOf(id), init);
    },
    ForOfStatement({ left, right, body }) {
      const variable = left.type === 'VariableDeclaration' ? left.declarations[0]!.id : left;
      loops.push({ name: nameOf(variable), list: right, body });
    },
    CallExpression(node) {
      const [first] = node.arguments;
      if (node.callee.type !== 'MemberExpression') return;
      const { object, property } = node.callee;
      if (nameOf(object) === 'tools') found.push({ tool: nameOf(property), node, args: first });
      else if (first?.type === 'ArrowFunctionExpression' && first.params[0])
        loops.push({ name: nameOf(first.params[0]), list: object, body: first.body });
    },
  });
  const value = evaluator(scope);
  return found.flatMap(({ tool, node, args }) => {
    const loop = loops.find(({ body }) => body.start <= node.start && node.end <= body.end);
    const list = loop && (scope.get(nameOf(loop.list)) ?? loop.list);
    if (!loop || list?.type !== 'ArrayExpression') return [{ tool, args: value(args) }];
    return list.elements.map((element) => {
      if (element) scope.set(loop.name, element);
      return { tool, args: value(args) };
    });
  });
}

/** The tool calls that a script spells out. There are none if it does not parse or is past the limits. */
export function scriptCalls(source: string): ToolCall[] {
  try {
    return source.length > LIMITS.text ? [] : findCalls(source);
  } catch {
    return [];
  }
}

/** A script of one call stands for that call. A longer one stays one call, and is summarised by its steps. */
export const asOneCall = (steps: ToolCall[]): Pick<Draft, 'call' | 'summary'> =>
  steps.length === 1
    ? { call: steps[0] }
    : { summary: steps.map((step) => summarise(toAction(step))).join('; ') || undefined };
