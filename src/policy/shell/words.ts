// Word expansion: tildes, braces, variables and substitutions. Wildcards stay as they are written.
import {
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { type Flow, mergeTaint, type Taint } from '../effects.ts';
import { checkLimit, sizeOf } from '../limits.ts';
import { baseName, parentOf, UNKNOWN } from '../paths.ts';
import { lookUp, type Scope, spend, unknownVariable, type Variable } from './scope.ts';

/** Stands between the fields of a word until it is split. No argument can hold it. */
const BREAK = '\0';

export function expandBraces(text: string): string[] {
  const results: string[] = [];
  const pending = [text];
  let size = 0;
  for (let current = pending.pop(); current !== undefined; current = pending.pop()) {
    const group = /\{([^{},]*,[^{}]*)\}/.exec(current);
    if (!group) {
      results.push(current);
      continue;
    }
    const [before, after] = [current.slice(0, group.index), current.slice(group.index + group[0].length)];
    for (const choice of group[1]!.split(',').reverse()) {
      size += before.length + choice.length + after.length + 1;
      checkLimit(size);
      pending.push(before + choice + after);
    }
  }
  return results;
}

/** Expands the words of one command, and gathers the taint of all that went into them. */
export class Expander {
  taint: Taint | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly substitute: (script: ParsedScript, scope: Scope) => Flow,
  ) {}

  /** The arguments that a word becomes. */
  fields(word: Word): string[] {
    const text = this.expand(word, true);
    if (!word.parts) return [text];
    const fields = text.includes(BREAK) ? text.split(BREAK).filter(Boolean) : [text];
    const hasBraces = word.parts.some((part) => part.type === 'BraceExpansion');
    if (!hasBraces) return fields;
    return fields.flatMap((field) => {
      const alternatives = expandBraces(field);
      spend(this.scope.session, sizeOf(alternatives));
      return alternatives.map((alternative) => this.tilde(alternative));
    });
  }

  /** A word that is not split, such as an assigned value. */
  text(word: Word): string {
    return this.expand(word, false).replaceAll(BREAK, ' ');
  }

  join(parts: readonly WordPart[], split = false): string {
    let text = '';
    for (const part of parts) text += this.part(part, split);
    return text;
  }

  /** For syntax whose value is not worked out, such as arithmetic: the commands in it still run. */
  runSubstitutions(node: SyntaxNode): void {
    if (node.type === 'Script') this.substitute(node, this.scope);
    else forEachChild(node, (child) => this.runSubstitutions(child));
  }

  private expand(word: Word, split: boolean): string {
    // A stray backslash at the end of a line is not the root of a Windows drive.
    if (word.text === '\\') return UNKNOWN;
    // An unquoted Windows path would lose its backslashes, and with them its meaning.
    if (word.text[2] === '\\' && /^[a-z]:[^"'$]*$/i.test(word.text)) return word.text;
    const text = word.parts ? this.join(word.parts, split) : word.value;
    return word.text[0] === '~' ? this.tilde(text) : text;
  }

  private tilde(text: string): string {
    const { home } = this.scope.session.effects.place;
    return text.replace(/^~([a-z_][\w-]*|\+)?(?=\/|$)/i, (_, user?: string) => {
      if (user === '+') return this.scope.cwd;
      if (!user || user === baseName(home)) return home;
      return user === 'root' ? '/root' : `/home/${user}`;
    });
  }

  private part(part: WordPart, split: boolean): string {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return part.value;
      case 'DoubleQuoted':
      case 'LocaleString':
        return this.join(part.parts);
      case 'SimpleExpansion': {
        const name = part.text.slice(1);
        return this.insert(lookUp(this.scope, name) ?? unknownVariable(name), split);
      }
      case 'ParameterExpansion':
        return this.insert(this.parameter(part), split);
      case 'CommandExpansion':
      case 'ProcessSubstitution': {
        if (!part.script) return UNKNOWN;
        const { text, taint } = this.substitute(part.script, this.scope);
        if (part.type === 'CommandExpansion') return this.insert({ values: [text.trimEnd()], taint }, split);
        // The program is given the name of a file that holds the output.
        const { written } = this.scope.session;
        const path = `/dev/fd/${written.size}`;
        written.set(path, { text, taint });
        return this.insert({ values: [path], taint }, split);
      }
      case 'BraceExpansion':
        return part.parts ? `{${this.join(part.parts).replace(/^\{|\}$/g, '')}}` : part.text;
      default:
        this.runSubstitutions(part);
        return part.type === 'ArithmeticExpansion' ? UNKNOWN : part.text;
    }
  }

  private parameter(part: ParameterExpansionPart): Variable {
    const { parameter, prefix, index, operation } = part;
    if (operation?.type !== 'Default') this.runSubstitutions(part);
    else if (index) this.runSubstitutions(index);
    const known = prefix ? { values: [UNKNOWN] } : lookUp(this.scope, parameter);
    let variable = known ?? unknownVariable(parameter);
    if (index && /^\d+$/.test(index.text))
      variable = { ...variable, values: [variable.values[+index.text] ?? UNKNOWN] };
    if (!operation) return variable;
    const [value = ''] = variable.values;
    if (operation.type === 'Default') {
      const fallback = this.text(operation.operand);
      if (operation.operator.endsWith('+')) return { values: [fallback] };
      // A default is what the author expects when the variable is not set, so it is the best guess.
      return (known && value) || !fallback || operation.operator.endsWith('?') ? variable : { values: [fallback] };
    }
    const trimmed = operation.type === 'Remove' && operation.operator === '%' ? operation.operand.text : undefined;
    if (trimmed === '/') return variable;
    return { ...variable, values: [known && trimmed === '/*' ? parentOf(value) : UNKNOWN] };
  }

  private insert({ values, taint }: Variable, split: boolean): string {
    this.taint = mergeTaint(this.taint, taint);
    // Each field costs as a word of code does.
    spend(this.scope.session, split ? sizeOf(values) : values.length + (sizeOf(values) >> 3));
    const text = values.join(BREAK);
    // A home folder with a space in it is still the home folder.
    return split && text !== this.scope.session.effects.place.home ? text.replace(/\s+/g, BREAK) : text;
  }
}
