// The state of a shell as far as its text tells: folder, variables and functions.
import type { SyntaxNode } from 'unbash';
import type { Effects, Flow, Taint } from '../effects.ts';
import { checkLimit } from '../limits.ts';
import { baseName, MARK, parentOf } from '../paths.ts';

export interface Variable {
  /** One value, or an array's. */
  values: string[];
  taint?: Taint;
}

/** Shared by every shell and subshell of one call. */
export interface Session {
  effects: Effects;
  /** What the call has written so far, by path. */
  written: Map<string, Flow>;
  functions: Map<string, SyntaxNode>;
  /** The work that is left, of `MAX_WORK`. */
  budget: number;
}

export interface Scope {
  session: Session;
  parent?: Scope;
  cwd: string;
  variables?: Map<string, Variable>;
  /** How many scripts, substitutions and function calls enclose this one. */
  depth: number;
}

export const subshell = (scope: Scope, depth = scope.depth): Scope => ({
  session: scope.session,
  parent: scope,
  cwd: scope.cwd,
  depth,
});

export function spend(session: Session, cost: number): void {
  checkLimit(cost, session.budget);
  session.budget -= cost;
}

export function assign(scope: Scope, name: string, variable: Variable): void {
  scope.variables ??= new Map();
  scope.variables.set(name, variable);
}

/** Binds `$1`, `$2` and `$@`. */
export function assignArguments(scope: Scope, args: string[], taint?: Taint): void {
  assign(scope, '@', { values: args, taint });
  for (const [i, arg] of args.slice(0, 9).entries()) assign(scope, `${i + 1}`, { values: [arg], taint });
}

function inherited(scope: Scope, name: string): string | undefined {
  const { home, kyaFolder } = scope.session.effects.place;
  switch (name) {
    case 'HOME':
    case 'USERPROFILE':
      return home;
    case 'USER':
    case 'USERNAME':
    case 'LOGNAME':
      return baseName(home);
    case 'PWD':
      return scope.cwd;
    case 'XDG_CONFIG_HOME':
      return `${home}/.config`;
    case 'KUBECONFIG':
      return `${home}/.kube/config`;
    case 'KYA_HOME':
      return parentOf(kyaFolder);
    default:
      return undefined;
  }
}

export function lookUp(scope: Scope, name: string): Variable | undefined {
  for (let at: Scope | undefined = scope; at; at = at.parent) {
    const variable = at.variables?.get(name === '*' ? '@' : name);
    if (variable) return variable;
  }
  const value = inherited(scope, name);
  return value === undefined ? undefined : { values: [value] };
}

export const unknownVariable = (name: string): Variable => ({ values: [`${MARK}${name}${MARK}`] });
