/** Reads a list of bets as JSON Lines, a JSON array or CSV. The content says which, and not the file's name. */
import { claimOfObject, REQUIRED_FIELDS } from '@croupier/audit';
import { UsageError } from '@croupier/platform/errors';
import { type JsonLine, parseLine } from '../json-lines.js';
import { decode, type Line, linesOf, MAX_LINE_BYTES } from '../text-file.js';
import { type BetRow, rowOf } from './bet-row.js';
import { asHeader, csvBets } from './csv-bets.js';
import { jsonItems } from './json-items.js';
import { Lookahead } from './lookahead.js';

const MAX_TITLE_LINES = 50;
const ZIP_FILE = 'PK\x03\x04';
/** An array, or an object that is spread over lines. A title such as "[March]" is neither. */
const SPREAD_JSON = /^\s*(\[\s*([{[\]"]|null|-?\d+\s*,|$)|\{[ \t]*[\r\n]\s*")/;
/** Enough of the start, spaces aside, to tell that. */
const TELLING_LENGTH = 24;

type Warn = (message: string) => void;

export async function* readBets(bytes: AsyncIterable<Buffer>, file: string, warn: Warn): AsyncGenerator<BetRow, void> {
  let damagedAs: string | undefined;
  const texts = new Lookahead(decode(bytes, (encoding) => (damagedAs = encoding)));
  for await (const row of readRows(texts, file, warn)) {
    // Another encoding does no harm in a title or a note, so only a row whose seed it touched is lost.
    const seeds = 'claim' in row && damagedAs ? [row.claim.serverSeed, row.claim.clientSeed, row.claim.salt] : [];
    const isDamaged = seeds.some((seed) => typeof seed === 'string' && seed.includes('\uFFFD'));
    yield isDamaged ? { at: row.at, fault: `a seed is not ${damagedAs} text; save the file as UTF-8` } : row;
  }
}

async function* readRows(texts: Lookahead<string>, file: string, warn: Warn): AsyncGenerator<BetRow, void> {
  let start = '';
  for await (const text of texts) {
    start += text;
    if (start.replace(/\s/g, '').length >= TELLING_LENGTH || start.length > MAX_LINE_BYTES) break;
  }
  texts.putBack([start]);
  if (start.startsWith(ZIP_FILE)) throw new UsageError(`${file} is a workbook or an archive; save the sheet as CSV`);
  if (!SPREAD_JSON.test(start)) return yield* readLines(new Lookahead(linesOf(texts)), file, warn);
  for await (const item of jsonItems(texts, file)) yield jsonRow(item);
}

async function* readLines(lines: Lookahead<Line>, file: string, warn: Warn): AsyncGenerator<BetRow, void> {
  const above: Line[] = [];
  let lacking: readonly string[] = REQUIRED_FIELDS;
  for await (const line of lines) {
    if ('text' in line && /^[\s,;|]*$/.test(line.text)) continue;
    if (above.push(line) > MAX_TITLE_LINES) break;
    if ('fault' in line) continue;
    if (/^\s*\{\s*"/.test(line.text)) {
      // JSON Lines has no title: what came before is bad rows, and each keeps its place in the output.
      lines.putBack(above);
      for await (const next of lines) for (const parsed of parseLine(next, file)) yield jsonRow(parsed);
      return;
    }
    const header = asHeader(line.text);
    if (header.missing.length === 0) return yield* csvBets(lines, header, file, warn);
    if (header.missing.length < lacking.length) lacking = header.missing;
  }

  const tooLong = above.find((line) => 'fault' in line);
  if (tooLong) throw new UsageError(`${file}:${tooLong.number}: ${tooLong.fault}`);
  if (above.length === 0) return;
  throw new UsageError(
    lacking.length < REQUIRED_FIELDS.length
      ? `${file}: the header has no column for ${lacking.join(', ')}`
      : `${file} is not JSON, and its first ${MAX_TITLE_LINES} lines have no header with ${lacking.join(', ')}`,
  );
}

function jsonRow(line: JsonLine): BetRow {
  return 'fault' in line ? line : rowOf(line.at, claimOfObject(line.value));
}
