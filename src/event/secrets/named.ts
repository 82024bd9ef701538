// Values that a credential's name goes with, in the syntax of any shell, config or language.
import { cueFinder } from '../cues.ts';
import { assignment, isCode } from './assignment.ts';
import { listedValues } from './lists.ts';
import { meaningOfVariable, NAME_PARTS, SHORT_NAMES } from './names.ts';
import { isWords } from './random.ts';
import { credentialAt, type Site, type Syntax, secretOf, siteAround } from './site.ts';
import { matchAt, type Secret, skip, textBefore } from './span.ts';
import { bareValue, endOf, looksGenerated, type Value } from './values.ts';

const SETTER =
  /(?:^|[\s;&|"'])(?:ENV|ARG|setx?|setenv|SetEnv|#define|set-env|config(?::set)?)(?: +-\S+){0,4} +["']?(?:\S*[/:])?$/;
const SQL = /\b(?:user|role|login|with|set|encrypted|options?)\b/i;
const NETRC = /\b(?:login|machine) +\S+\s+$/;
const DIRECTIVE = /^(?:requirepass|masterauth|rootpw|bindpw|auth_pass)$/;

/** Whether the words around a name make a statement that sets it: in a shell, a Dockerfile, a config or SQL. */
function isSetting({ text, name, start, before }: Site, value: Value): boolean {
  if (DIRECTIVE.test(name) || (name === 'password' && NETRC.test(textBefore(text, start, 120)))) return true;
  if (/^(?:password|secret)$/i.test(name) && value.quote.endsWith("'") && (name === 'PASSWORD' || SQL.test(before)))
    return true;
  const isSentence = isWords(value.text) && /^ [a-z]/.test(text.slice(value.next, value.next + 2));
  return !isSentence && SETTER.test(before);
}

const SPACE = /["']?(?:[ \t]|\\\r?\n)+((?:is|to|\||(?:provided|given|supplied|used|received):) +)?/y;
const OPTION_OR_REDIRECT = /^--?[a-zA-Z][a-z-]*(?:=|$)|^\d?[<>]/;
const COMMIT = /^[\da-f]{7,12}$|^[\da-f]{40}$/;

/** `--name value`, `set NAME value`, SQL's `PASSWORD 'value'`, and any key that follows its name in a sentence. */
const spaced: Syntax = (site) => {
  const { text, name, end, before } = site;
  const meaning =
    /^key$/i.test(name) && /\b(?:api|access|secret) $/i.test(before.slice(-8)) ? 'credential' : site.meaning;
  const isOption = name[0] === '-';
  // Most such names are words of a sentence.
  if (meaning === 'maybe' && !isOption && !/[_.]|^bearer$/i.test(name)) return;
  const [space, verb] = matchAt(SPACE, text, end) ?? [];
  const value = space && credentialAt(text, end + space.length);
  if (!value || (!value.quote && OPTION_OR_REDIRECT.test(value.text))) return;
  // `--secret` takes the name of a stored secret as often as the secret.
  if (isOption && !verb)
    return secretOf(site, value, /^-+secrets?$/.test(name) && isWords(value.text) ? 'maybe' : meaning);
  if (!verb && isSetting(site, value)) return secretOf(site, value, meaningOfVariable(name));
  if (/^bearer$/i.test(name))
    return value.text.length >= 8 && !isWords(value.text) ? secretOf(site, value, 'credential') : undefined;
  if (meaning === 'maybe' || COMMIT.test(value.text) || before.endsWith('/')) return;
  const isKey = /^[\w+/=.~!@#%^*-]+$/.test(value.text) && looksGenerated(value.text, meaning === 'password' ? 8 : 12);
  return isKey || (verb?.includes(':') && /\d/.test(value.text)) ? secretOf(site, value, meaning) : undefined;
};

const CONTENT = /([^<>\n]{0,120}(?<!\/)>\s{0,40}(?:<!\[CDATA\[)?)([^<\n]{1,4096}?)(?:\]\]>)?\s{0,40}<\//y;

/** `<name>value</name>` and `<string name="name">value</string>`. */
const element: Syntax = (site) => {
  const { text, end, before } = site;
  const [, tag, content] = (/<(?:\w+:)?$|\b(?:name|key)=["']$/.test(before) && matchAt(CONTENT, text, end)) || [];
  if (!tag || !content) return;
  const start = end + tag.length;
  return secretOf(site, { ...bareValue(text, start, start + content.length), quote: '>' });
};

const NEXT_ARGUMENT =
  /(?:\\?["'])?\]?(?:\\?["'])?(?:,\s{0,40}(?:default=)?|\)\.(?:fill|type|send_?[kK]eys|setValue)\()|\((?=\\?["'])/y;
/** The way from an option to the next item of a YAML list. */
const NEXT_ITEM = /["']?\s{1,40}- +/y;
/** A call whose first argument names what the second sets or stands in for. */
const KEYED_CALL = /(?:set|put|add|define|env|get|fill|type|header|property)\w*\(\s*\\?["'][^\s,]*$/i;

/** The next item of a list or argument of a call: `["--name", "value"]`, `setenv("NAME", "value")`, `setName("value")`. */
const argument: Syntax = (site) => {
  const { text, name, end, meaning, before } = site;
  const between = (matchAt(NEXT_ARGUMENT, text, end) ?? (name[0] === '-' ? matchAt(NEXT_ITEM, text, end) : null))?.[0];
  const value = between && credentialAt(text, end + between.length);
  // Where the name has quotes, a word with none is a variable.
  if (!value || (!value.quote && !(name[0] === '-' && /^,|- +$/.test(between)))) return;
  if (name[0] === '-') return OPTION_OR_REDIRECT.test(value.text) ? undefined : secretOf(site, value);
  if (between[0] === ',') return;
  const isSure =
    between === '('
      ? /(?:^|\.)(?:set|with|password$)/i.test(name)
      : between.includes(').') || (KEYED_CALL.test(before) && !value.text.includes(' '));
  return secretOf(site, value, isSure ? meaning : 'maybe');
};

/** What says that the name is itself a value: `name: X`, `<key>X`, `selector="#X"`, `variable "X"`, `--name /app/X`. */
const NAMES_A_FIELD =
  /(?:name|key|field|selector|element|label|id|type|variable|header|path|set)\\?["']?(?:[ \t]*[:=>][ \t]*| +)\\?["']?(?:[^\s,]{0,40}|(?<=["'])[\w ]{1,30})$|<$/i;
/** The way to the value of the same pair. It passes no other name, and not the end of the object. */
const TO_VALUE =
  /(?:(?!(?:name|key)\\?["']?[ \t]*[:=]|\n\s*-|\/>)[^}]){0,120}?(?:(?<![A-Za-z])(?:(?:Parameter)?[Vv]alue|default|text)\\?["']?[ \t]*[:=][ \t]*|--(?:value|body) +|<(?:value|string)>)/y;
const VALUE_FIRST =
  /\bvalue\\?["']?[ \t]*[:=][ \t]*(?=\S+[,\s]+\\?["']?(?:name|key)\\?["']?[ \t]*[:=][ \t]*\\?["']?$)/i;

/** `{name: X, value: Y}`, in either order. */
const pair: Syntax = (site) => {
  const { text, name, start, end, before } = site;
  const ahead = text.slice(end, end + 160);
  const near = textBefore(text, start, 200);
  if (
    !(/value|default|text|body|<string>/i.test(ahead) || near.includes('value')) ||
    !NAMES_A_FIELD.test(before.slice(-80))
  )
    return;
  const first = VALUE_FIRST.exec(near);
  const isFirst = first && /[{-]\s*\\?["']?$|<\w+ $/.test(near.slice(0, first.index));
  const at = isFirst ? start - near.length + first.index + first[0].length : skip(TO_VALUE, text, end);
  const value = at === end ? undefined : credentialAt(text, at);
  return value && !value.quote && isCode(site, value, true)
    ? undefined
    : secretOf(site, value, meaningOfVariable(name));
};

const SYNTAXES = [assignment, argument, element, pair, spaced];

function kindOf({ name, meaning }: Site): string {
  if (meaning === 'password') return meaning;
  return /^bearer$|authorization$/i.test(name) ? 'authorization' : 'credential';
}

/** A cue means whether it must be a word of its own. `pw` is too short for one, so it takes the character after it. */
const findNames = cueFinder(() => [
  [[...NAME_PARTS.split(' '), 'pw=', 'pw:', 'pw ', 'pw"', "pw'", 'pw_'], false],
  [SHORT_NAMES.split(' '), true],
]);

const isLetter = (char = '') => char >= 'a' && char <= 'z';

export function findNamed(text: string, found: Secret[]): void {
  // This one capital has a longer small letter, which would shift every place after it.
  const small = text.replaceAll('\u0130', 'i').toLowerCase();
  findNames(small, (isWord, word, at) => {
    if (isWord && (isLetter(small[at - 1]) || isLetter(small[at + word.length]))) return;
    const site = siteAround(text, at);
    let value: Value | undefined;
    if (site.meaning === 'none') return site.end;
    const listed = listedValues(site);
    for (const { start, end } of listed) found.push({ start, end, kind: kindOf(site) });
    if (listed.length === 0) for (const syntax of SYNTAXES) value ??= syntax(site);
    if (!value) return site.end;
    const end = endOf(text, value);
    found.push({ start: value.start, end, kind: kindOf(site) });
    // Other names may lie between a pair's name and its value.
    return value.start - site.end < 16 ? Math.max(site.end, end) : site.end;
  });
}
