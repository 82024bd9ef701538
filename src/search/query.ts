// Parses a query into filters, which every result must pass, and concepts, which rank it.
import { stemmer } from 'stemmer';
import type { Facet, SearchField } from './columns.ts';
import { SENSES, STATES, STOP_WORDS } from './glossary.ts';

/** Each concept takes one bit of a mask. Words past this many are ignored. */
const MAX_CONCEPTS = 15;

/** One word of the query, with what else counts as it. */
export interface Concept {
  word: string;
  synonyms: string[];
  facets: Facet[];
}

/** Passes if any facet holds, or with `negated` if none does. */
export interface Filter {
  facets: Facet[];
  negated: boolean;
}

export interface Query {
  concepts: Concept[];
  filters: Filter[];
  /** The query without its field filters, for the embedding model. */
  text: string;
}

const FILTER_FIELDS = new Map<string, SearchField>([
  ...(['project', 'product', 'model', 'server', 'source', 'kind', 'outcome', 'verdict', 'error'] as const).map(
    (field) => [field, field] as const,
  ),
  ['tool', 'toolId'],
  ['agent', 'agentId'],
  ['session', 'sessionId'],
  ['rule', 'ruleId'],
  ['reason', 'reasonCode'],
  ['target', 'targetClass'],
  ['flag', 'flags'],
]);

export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

const holding = (text: string) =>
  new RegExp(
    text.replace(/[^\p{L}\p{N}\s]/gu, (char) => (char < '\x7f' ? `\\${char}` : char)),
    'i',
  );

const meaning = (words: string, word: string) => words.split(' ').some((listed) => stemmer(listed) === stemmer(word));

function conceptOf(word: string, glossary: boolean): Concept {
  const senses = glossary ? SENSES.filter((sense) => meaning(sense.words, word)) : [];
  return {
    word,
    synonyms: senses.flatMap((sense) => sense.terms?.split(' ') ?? []),
    facets: senses.flatMap((sense) => (sense.facet ? [sense.facet] : [])),
  };
}

const PART = /(?<minus>-(?=["\p{L}]))?(?:(?<name>[a-z]+):)?(?:"(?<quoted>[^"]*)"?|(?<bare>\S+))/giu;

export function parseQuery(input: string, { glossary = true } = {}): Query {
  const filters: Filter[] = [];
  const words: string[] = [];
  const texts: string[] = [];
  for (const match of input.matchAll(PART)) {
    const { minus, name = '', quoted, bare = '' } = match.groups!;
    const field = FILTER_FIELDS.get(name.toLowerCase());
    // `rm -rf` is a command, not an exclusion: only a field or a quoted phrase can be negated.
    const negated = Boolean(minus);
    if (field) filters.push({ facets: [[field, holding(quoted ?? bare)]], negated });
    else if (quoted)
      filters.push({
        facets: (['summary', 'files', 'hosts', 'error', 'toolId'] as const).map((f) => [f, holding(quoted)]),
        negated,
      });
    else {
      texts.push(match[0]);
      words.push(...wordsOf(match[0].toLowerCase()));
    }
  }

  const meant = words.filter((word) => !STOP_WORDS.has(word));
  const concepts: Concept[] = [];
  for (const word of new Set(meant.length || filters.length ? meant : words)) {
    const state = glossary && STATES.find(([names]) => names.split(' ').includes(word));
    if (state) filters.push({ facets: [state[1]], negated: false });
    else if (concepts.length < MAX_CONCEPTS) concepts.push(conceptOf(word, glossary));
  }
  return { concepts, filters, text: texts.join(' ') };
}
