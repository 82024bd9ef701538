// What a module in this folder exports. An importer is pure: no disk, clock or environment.
import type { Draft } from '../src/event/draft.ts';
import type { Event } from '../src/event/event.ts';
import type { Json } from '../src/event/json.ts';

export type Chain = 'verified' | 'tampered' | 'partial';

/** The file being read, and where its reader sends what it finds. */
export interface Input {
  /** The path as given, with forward slashes; `-` for stdin. */
  path: string;
  /** When the file was last changed, for records that hold no time. For a pipe, now. */
  modified: number;
  emit(draft: Draft): void;
  /** For rows that are kya's own already. They keep their id and verdict, and are masked again. */
  emitEvent(event: Event): void;
  /** Runs `read`. If that throws, one record is skipped, counted and reported, and reading goes on. */
  attempt(read: () => void): void;
  /** Tells the user something about the file, once. */
  note(text: string): void;
}

export interface Reader {
  /**
   * Takes one record: a JSON line or top-level value, an element of a top-level array or of an envelope, a CSV or
   * Parquet row, or an OTLP protobuf request in its JSON form. `text` is a JSON record's exact source. A line of a
   * plain text log comes as `{line}`. Throw an Error to skip the record with that reason.
   */
  read(record: Json, text?: string): void;
  /** Emits whatever was held back. An importer of a hash-chained log returns the chain's state. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most readers return nothing
  end?(): Chain | void;
}

/** Where a source keeps its logs when the user names no path. */
export interface Place {
  /** A file, or a folder that is searched recursively. */
  path: string;
  /** For a folder: which of its files to read, tested on the path with forward slashes. */
  files?: RegExp;
}

export interface Importer {
  /** The value of `--from`, and the name of the module. */
  id: string;
  /** Completes "This looks like ...": `a Langfuse export`. */
  title: string;
  /** What to export, for someone whose file had no usable record. */
  advice: string;
  /**
   * Keys of a top-level object that hold a list of records, such as `data`. An object of up to 8 MB always reaches
   * `read` whole, so a reader must open these lists itself. A larger one is streamed: `read` gets it many times, each
   * time with one element in the list and with the members before it; if more follow, once more with the list empty.
   */
  envelopes?: readonly string[];
  /** Whether the record can only be this source's. It is tried on a file's first records, as `read` would get them. */
  recognises(record: Json): boolean;
  /** Whether a JSONL file that starts with this record gives the same events when it is cut into several files. */
  standsAlone?(record: Json): boolean;
  /** One reader for each file. */
  open(input: Input): Reader;
  places?(home: string, env: Record<string, string | undefined>): Place[];
  /**
   * Its files are copies of records that their store may change, so a later file's record replaces an earlier file's.
   * Otherwise they are logs, which only grow.
   */
  isExport?: boolean;
  /** Read the file on every import, even if it looks unchanged. */
  alwaysRead?: boolean;
}
