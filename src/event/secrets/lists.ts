// One name for several values: the items of a list, and a column of a CSV file or of SQL's INSERT.
import { isSure, meaningOf, meaningOfItems } from './names.ts';
import { type Site, secretOf } from './site.ts';
import { matchAt, skip, textBefore } from './span.ts';
import { bareValue, type Value, valueAt } from './values.ts';

/** How far past its name a value is looked for. */
const REACH = 2000;

const LIST = /\\?["']? ?[:=](?: ?\[\s*(?=\\?["'])|\s+- +)/y;
const NEXT_ITEM = /,\s*(?=\\?["'])|\s+- +/y;

/** `apiKeys: ["…", "…"]`, and the same as a YAML list. */
function items({ end }: Site, text: string): Value[] {
  const values: Value[] = [];
  for (let from = end, at = skip(LIST, text, end); at > from; at = skip(NEXT_ITEM, text, from)) {
    const value = valueAt(text, at);
    if (!value || (!value.quote && /[:=]$|^\w+=\w/.test(value.text))) break;
    values.push(value);
    from = value.next;
  }
  return values;
}

const COLUMNS_BEFORE = /\binto\s+\S+\s*\(([\w\s,"`\\[\]]*)$/i;
const TO_VALUES = /[\w\s,"`\\[\]]*\)\s*values\s*\(\s*/iy;
/** A string, or an expression with up to one level of brackets. */
const SQL_CELL = /(?:'(?:[^']|'')*'|"[^"]*"|\((?:'[^']*'|[^()'])*\)|[^,()'"])*/y;

/** `INSERT INTO users (email, password) VALUES ('…', '…'), …` */
function inserted({ start, end }: Site, text: string): Value[] {
  let at = skip(TO_VALUES, text, end);
  const column = at > end ? COLUMNS_BEFORE.exec(textBefore(text, start, 400))?.[1]?.split(',').length : undefined;
  const values: Value[] = [];
  for (let cell = 1; column; ) {
    // The string may be the first argument of a function that hashes it.
    const value = cell === column ? valueAt(text, skip(/\w+\(/y, text, at)) : undefined;
    if (value?.quote) values.push(value);
    const between = matchAt(/,\s*|\)\s*,\s*\(\s*/y, text, skip(SQL_CELL, text, at));
    if (!between) break;
    cell = between[0][0] === ',' ? cell + 1 : 1;
    at = between.index + between[0].length;
  }
  return values;
}

const HEADER_BEFORE = /(?:^|["' ])((?:"?[\w-]+"?[,;\t])*)"?$/;
/** Rows are parted by a line break, by a written one, or by a space in a text that was stored on one line. */
const HEADER_AFTER = /"?((?:[,;\t]"?[\w-]+"?)*)(\r?\n|\\n| )/y;

/** The column under `password` in `user,password`, for as long as the rows have the header's number of cells. */
function column({ end, before }: Site, text: string): Value[] {
  const [whole, right = '', rowEnd] = matchAt(HEADER_AFTER, text, end) ?? [];
  const left = whole && (right || /[,;\t]"?$/.test(before.slice(-2))) ? HEADER_BEFORE.exec(before)?.[1] : undefined;
  const separator = left !== undefined && /[,;\t]/.exec(left + right)?.[0];
  if (!separator) return [];
  const place = left.split(separator).length - 1;
  const width = place + right.split(separator).length;
  const cellPattern = new RegExp(`(?:^|${separator})(?:"((?:[^"]|"")*)"|([^${separator}]*))`, 'dg');
  const values: Value[] = [];
  let at = end + whole!.length;
  for (const row of text.slice(at).split(rowEnd!)) {
    const cells = [...row.matchAll(cellPattern)];
    if (cells.length !== width) break;
    const [from, to] = cells[place]!.indices![1] ?? cells[place]!.indices![2]!;
    values.push(bareValue(text, at + from, at + to));
    // A row that reads as a header gives the rows below it by itself.
    if (/^[\w",;\t-]+$/.test(row) && isSure(meaningOf(row.slice(from, to)))) break;
    at += row.length + rowEnd!.length;
  }
  return values;
}

export function listedValues(site: Site): Value[] {
  const near = site.text.slice(0, site.end + REACH);
  const listed = items(site, near);
  const meaning = listed.length ? meaningOfItems(site.name) : site.meaning;
  const values = listed.length || !isSure(meaning) ? listed : [...inserted(site, near), ...column(site, near)];
  return values.filter((value) => secretOf(site, value, meaning));
}
