import { claimOf, fieldOf, REQUIRED_FIELDS, REQUIRED_SHARED_FIELDS } from '@croupier/audit';
import { UsageError } from '@croupier/platform/errors';
import type { Line } from '../text-file.js';
import { type BetRow, rowOf } from './bet-row.js';
import { cellsOf, csvRecords } from './csv-records.js';
import type { Lookahead } from './lookahead.js';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_NAMES_SHOWN = 200;

export interface Header {
  readonly delimiter: string;
  readonly names: readonly string[];
  /** The required columns that it lacks. */
  readonly missing: readonly string[];
}

/** A line read as a header, with the delimiter that finds the most of the required columns. */
export function asHeader(text: string): Header {
  const headers = DELIMITERS.map((delimiter) => {
    const cells = cellsOf(text, delimiter);
    const names = Array.isArray(cells) ? cells : [];
    const fields = new Set(names.map(fieldOf));
    const required: readonly string[] =
      fields.has('salt') && !fields.has('serverSeed') ? REQUIRED_SHARED_FIELDS : REQUIRED_FIELDS;
    return { delimiter, names, missing: required.filter((field) => !fields.has(field)) };
  });
  return headers.reduce((best, header) => (header.missing.length < best.missing.length ? header : best));
}

/** The rows under a header. `warn` is told of columns that are passed over, since one may be a misspelt hash. */
export async function* csvBets(
  lines: Lookahead<Line>,
  { delimiter, names }: Header,
  file: string,
  warn: (message: string) => void,
): AsyncGenerator<BetRow, void> {
  const fields = names.map(fieldOf);
  const known = fields.filter((field) => field !== undefined);
  const twice = known.find((field, i) => known.indexOf(field) < i);
  if (twice) throw new UsageError(`${file}: two columns give ${twice}`);
  const unused = names.filter((name, i) => name.trim() !== '' && !fields[i]).map((name) => JSON.stringify(name));
  if (unused.length > 0) warn(`these columns are not checked: ${unused.join(', ').slice(0, MAX_NAMES_SHOWN)}`);
  const columns = fields.flatMap((field, i) => (field ? { field, i } : []));

  for await (const record of csvRecords(lines, delimiter)) {
    const at = `${file}:${record.number}`;
    if ('fault' in record) {
      yield { at, fault: record.fault };
      continue;
    }
    const { cells } = record;
    const width = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    // Lists that were joined end to end repeat their header.
    if (width === 0 || columns.every(({ field, i }) => fieldOf(cells[i] ?? '') === field)) continue;
    if (width > names.length) {
      const fix = `a cell with ${JSON.stringify(delimiter)} in it needs quotes`;
      yield { at, fault: `the row has ${width} cells, and the header ${names.length}; ${fix}` };
    } else {
      yield rowOf(at, claimOf(columns.map(({ field, i }) => [field, cells[i]])));
    }
  }
}
