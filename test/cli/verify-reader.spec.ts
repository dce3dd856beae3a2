import { verifyBet } from '@croupier/audit';
import { UsageError } from '@croupier/platform/errors';
import fc from 'fast-check';
import { readBets } from '../../apps/cli/src/verify/bet-list.js';
import { sha256 } from '../support/outsider.js';

async function read(content, chunkSize = 65_536) {
  const bytes = Buffer.from(content);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const rows = [];
  for await (const row of readBets(chunks(), 'bets', () => {})) {
    rows.push('fault' in row ? `${row.at}: ${row.fault}` : verifyBet(row.claim));
  }
  return rows;
}

const seed = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1 }),
  fc.string({ unit: fc.constantFrom(...'",;\t\r\n {}[]\\0'), minLength: 1 }),
);
const bets = fc.array(
  fc
    .tuple(
      fc.constantFrom(
        { game: 'video-poker', params: {} },
        { game: 'mines', params: { size: 6, mines: 3 } },
        { game: 'dice', params: { target: '50.50', condition: 'above' } },
        { game: 'keno', params: { picks: [1, 20], risk: 'low' } },
      ),
      fc.record({ serverSeed: seed, clientSeed: seed, nonce: fc.nat() }),
    )
    .map(([game, seeds]) => ({ ...game, ...seeds, commitment: sha256(seeds.serverSeed) })),
  { minLength: 1, maxLength: 4 },
);

const PARAMS = ['size', 'mines', 'target', 'condition', 'picks', 'risk'];
const style = fc.record({
  format: fc.constantFrom('csv', 'csv', 'csv', 'lines', 'array', 'pretty array', 'pretty objects'),
  delimiter: fc.constantFrom(',', ';', '\t'),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  title: fc.constantFrom([], ['My bets, March'], ['[Bets]', ''], ['sep=;'], ['"game; nonce']),
  encoding: fc.constantFrom('utf8', 'marked utf8', 'utf16le', 'utf16be'),
  ownColumns: fc.boolean(),
  shouts: fc.boolean(),
  emptyRows: fc.boolean(),
});

function save(rows, { format, delimiter, end, title, encoding, ownColumns, shouts, emptyRows }) {
  const loud = (text) => (shouts ? ` ${text.replace(/-|(?=[A-Z])/g, ' ').toUpperCase()} ` : text);
  const typed = rows.map((row) => ({ ...row, game: loud(row.game), commitment: loud(row.commitment) }));
  const names = ['nonce', 'game', 'serverSeed', 'clientSeed', 'commitment', ...(ownColumns ? PARAMS : ['params'])];
  const quoted = (cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const cellsOf = (row) => ({ ...row, ...row.params, params: JSON.stringify(row.params) });
  const table = [names.map(loud), ...typed.map((row) => names.map((name) => quoted(String(cellsOf(row)[name] ?? ''))))];
  const lines = {
    csv: [...title, ...table.flatMap((cells) => [cells.join(delimiter), ...(emptyRows ? [delimiter.repeat(3)] : [])])],
    lines: typed.map((row) => JSON.stringify(row)),
    array: [JSON.stringify(typed)],
    'pretty array': JSON.stringify(typed, null, 2).split('\n'),
    'pretty objects': typed.flatMap((row) => JSON.stringify(row, null, 2).split('\n')),
  }[format];
  const text = (encoding === 'utf8' ? '' : '\uFEFF') + lines.join(emptyRows ? end + end : end);
  if (encoding.endsWith('utf8')) return Buffer.from(text);
  return encoding === 'utf16le' ? Buffer.from(text, 'utf16le') : Buffer.from(text, 'utf16le').swap16();
}

test('however a list is saved, and wherever its chunks end, it gives the results of its bets', () =>
  fc.assert(
    fc.asyncProperty(bets, style, fc.integer({ min: 1, max: 300 }), async (rows, how, chunkSize) => {
      const results = await read(save(rows, how), chunkSize);
      expect(results).toEqual(rows.map((row) => verifyBet(row)));
      expect(results.map(({ commitmentMatches }) => commitmentMatches)).not.toContain(undefined);
    }),
  ));

test('a damaged file gives rows or a plain refusal, the same in chunks of any size', () => {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"\\,;{}[]\r\n')));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(9), fc.array(byte, { maxLength: 3 })), { minLength: 1 });
  const outcome = (...args) =>
    read(...args).catch((error) => (error instanceof UsageError ? error.message : Promise.reject(error)));
  return fc.assert(
    fc.asyncProperty(bets, style, edits, async (rows, how, changes) => {
      const bytes = [...save(rows, how)];
      for (const [at, cut, put] of changes) bytes.splice(at % (bytes.length + 1), cut, ...put);
      expect(await outcome(bytes, 7)).toEqual(await outcome(bytes));
    }),
  );
});

const HEADER = 'game,serverSeed,clientSeed,nonce';
const dice = { game: 'dice', serverSeed: 's', clientSeed: 'c', nonce: 1 };
const [good, json] = [verifyBet(dice), JSON.stringify(dice)];

test('any one line in a list leaves the rows around it as they were', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'",;{}[]\\ a1') }), async (line) => {
      for (const [top, row] of [
        [HEADER, 'dice,s,c,1'],
        ['', json],
      ]) {
        const rows = await read([top, row, line, row, row].join('\n'));
        expect([rows[0], ...rows.slice(-2)]).toEqual([good, good, good]);
      }
    }),
  ));

const LONG = 'é'.repeat(2 ** 19 + 1);
test.each([
  ['a stray quote', `${HEADER}\ndice,"s,c,1\n"dice","s",c,1`, 'bets:2: a quote in the row is not closed'],
  ['a cell too many', `${HEADER}\ndice,s,c,1,2\ndice,s,c,1`, 'bets:2: the row has 5 cells'],
  ['a long CSV line', `${HEADER}\n${LONG}\ndice,s,c,1`, 'bets:2: the line is longer than 1 MiB'],
  ['a long JSON line', `${LONG}${LONG}\r\n${json}`, 'bets:1: the line is longer than 1 MiB'],
  ['a long item', `[{"a":"${LONG}"},${json}]`, 'bets:1 (item 1): the item is longer than 1 MiB'],
  ['a broken item', `[\n{"game":dice},\n${json}]`, 'bets:2 (item 1): the item is not JSON'],
  ['an item that is no bet', `[null,${json}]`, 'row: must be an object'],
  [
    'a seed in Latin-1',
    Buffer.from(`${HEADER},note\ndice,é,c,1\ndice,s,c,1,é`, 'latin1'),
    'bets:2: a seed is not UTF-8',
  ],
  ['a param twice', `${HEADER},params,mines\nmines,s,c,1,{"mines":3},4\ndice,s,c,1`, 'params.mines: is given both'],
])('%s costs only its own row', async (_name, content, fault) => {
  expect(await read(content)).toEqual([expect.stringContaining(fault), good]);
});

test.each([
  ['game;seed;client seed;nonce\n', 'the header has no column for serverSeed'],
  [`${HEADER},Server Seed\n`, 'two columns give serverSeed'],
  ['a shopping list', 'have no header with game, serverSeed'],
  ['PK\x03\x04', 'save the sheet as CSV'],
  [`[${json},`, 'the array does not end'],
  [`[${json}] x`, "more text after the array's end"],
])('%j is refused', (content, message) => expect(read(content)).rejects.toThrow(message));

test('a decimal comma is read where it cannot be a thousands mark', async () => {
  const rows = await read(`${HEADER.replaceAll(',', ';')};Target\nlimbo;s;c;1;1,5\nlimbo;s;c;1;1,500\nlimbo;s;c;1.000`);
  expect(rows).toMatchObject([
    verifyBet({ ...dice, game: 'limbo', params: { target: '1.50' } }),
    { problem: { field: 'params.target' } },
    { problem: { field: 'nonce' } },
  ]);
});

test.each([
  [`${HEADER}\n`, 'dice,s,c,1\n'],
  ['', `${json}\n`],
  ['[', `${json},`],
])('a list that starts with %j is streamed', async (start, row) => {
  async function* endless() {
    yield Buffer.from(start);
    for (;;) yield Buffer.from(row);
  }
  expect((await readBets(endless(), 'bets', () => {}).next()).value.claim).toMatchObject({ game: 'dice' });
});

test('JSON that a converter made from a sheet is read like the sheet', async () => {
  const row = {
    Game: 'Dice',
    server_seed: 's',
    client_seed: 'c',
    Nonce: '1',
    params: { target: 50.5, condition: ' Above' },
  };
  expect(await read(JSON.stringify(row))).toEqual([
    verifyBet({ ...dice, params: { target: '50.50', condition: 'above' } }),
  ]);
});
