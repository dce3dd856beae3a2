import { CsvError, parse } from 'csv-parse/sync';
import { isTooLong, type Line } from '../text-file.js';
import type { Lookahead } from './lookahead.js';

/** How far a quoted cell may run. Without a bound, one stray quote would swallow all the rows after it. */
const MAX_RECORD_LINES = 100;

export type CsvRecord = { number: number; cells: string[] } | { number: number; fault: string };

/**
 * The cells of one record. With `relaxed`, quotes inside a cell stand for themselves, as in JSON that was pasted
 * between tabs.
 */
export function cellsOf(text: string, delimiter: string, relaxed = true): string[] | 'unclosed' | 'malformed' {
  if (!text.includes('"')) return text.split(delimiter);
  try {
    const [cells, ...more] = parse(text, { delimiter, relax_quotes: relaxed });
    return cells && more.length === 0 ? cells : 'malformed';
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'unclosed' : 'malformed';
  }
}

/** Records are parsed one at a time, so that a broken one costs only its first line. */
export async function* csvRecords(lines: Lookahead<Line>, delimiter: string): AsyncGenerator<CsvRecord> {
  for await (const line of lines) {
    if ('fault' in line) {
      yield line;
      continue;
    }
    const first = cellsOf(line.text, delimiter);
    const cells = first === 'unclosed' ? await runOn(line.text + line.end, lines, delimiter) : first;
    const { number } = line;
    yield Array.isArray(cells) ? { number, cells } : { number, fault: 'a quote in the row is not closed' };
  }
}

/** The cells of a record that goes on in the next lines. If it turns out not to, those lines are put back. */
async function runOn(start: string, lines: Lookahead<Line>, delimiter: string): Promise<string[] | undefined> {
  const taken: Line[] = [];
  let text = start;
  for await (const line of lines) {
    if (taken.push(line) >= MAX_RECORD_LINES || 'fault' in line || isTooLong(text + line.text)) break;
    const cells = line.text.includes('"') ? cellsOf(text + line.text, delimiter, false) : 'unclosed';
    if (Array.isArray(cells)) return cells;
    if (cells === 'malformed') break;
    text += line.text + line.end;
  }
  lines.putBack(taken);
  return undefined;
}
