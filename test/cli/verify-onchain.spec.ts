import { verifyOnchainGame } from '@croupier/audit';
import { readFileSync } from 'node:fs';
import { croupier, scratchFolder } from '../support/cli.js';

/** Saved from a game on anvil. The contract's `Busted` event gave its mines. */
const FILE = 'test/fixtures/onchain-game-v1.json';
const MINES = [7, 6, 1];
const game = JSON.parse(readFileSync(FILE, 'utf8'));

const scratch = scratchFolder();
afterAll(scratch.remove);

const cashedOut = { status: 'cashed-out', ending: 'player', exploded: null, payout: '12857000000000000' };
const otherHash = `0x${'7'.repeat(64)}`;

test.each([
  ['no change', {}, 'verified', 'ok ok ok'],
  ['a cash-out in place of the bust', cashedOut, 'verified', 'ok ok ok'],
  ['another secret', { secret: otherHash }, 'mismatch', 'mismatch unchecked ok'],
  ['another word', { word: '1' }, 'mismatch', 'ok mismatch ok'],
  ['a mine called safe', { opened: [MINES[1]] }, 'mismatch', 'ok mismatch ok'],
  ['a false bust', { opened: [], exploded: game.opened[0] }, 'mismatch', 'ok mismatch ok'],
  ['a wei too little', { ...cashedOut, payout: '12856999999999999' }, 'mismatch', 'ok ok mismatch'],
  ['a late house that paid no more', { ...cashedOut, ending: 'house-late' }, 'mismatch', 'ok ok mismatch'],
  ['a refund after a move', { ...cashedOut, status: 'refunded', ending: 'idle' }, 'mismatch', 'ok ok mismatch'],
  ['no secret yet', { ...cashedOut, secret: null }, 'partial', 'unchecked unchecked ok'],
  ['no ending yet', { status: 'active', ending: null, secret: null }, 'unchecked', 'unchecked unchecked unchecked'],
])('a saved game with %s', (_, changes, verdict, statuses) => {
  const verified = verifyOnchainGame({ ...game, ...changes });
  const found = Object.values(verified.checks).map(({ status }) => status);
  expect([verified.verdict, found.join(' ')]).toEqual([verdict, statuses]);
});

test.each([
  [{ word: 1e70 }, 'word: must be a whole number under 2^256, in quotes'],
  [{ word: String(2n ** 256n) }, 'word: must be a whole number'],
  [{ secret: '0x12' }, 'secret: must be 64 hex characters'],
  [{ mines: 25 }, 'mines: must leave at least one safe cell'],
  [{ opened: [1, 1] }, 'opened: with the exploded cell, must be different cells'],
  [{ opened: [25] }, 'opened: with the exploded cell, must be different cells'],
  [{ stake: null }, 'stake: must be a whole number'],
])('%j is refused by name', (changes, detail) => {
  expect(verifyOnchainGame({ ...game, ...changes }).problem.detail).toContain(detail);
});

test('verify --onchain draws the board, and its status tells a mismatch from a bad file', async () => {
  const verify = (file) => croupier(['verify', '--onchain', file]);
  const { status, stdout } = await verify(FILE);
  expect([status, stdout]).toEqual([0, expect.stringContaining(`mines        ${MINES.join(', ')}\n`)]);
  const marks = stdout
    .match(/^ +[.*oX ]+$/gm)
    .join('')
    .replaceAll(' ', '');
  expect([marks[MINES[0]], marks[MINES[1]], marks[game.opened[0]], marks.length]).toEqual(['X', '*', 'o', 25]);
  expect((await verify(scratch.write(JSON.stringify({ ...game, payout: '1' })))).status).toBe(1);
  expect(await verify(scratch.write('[]'))).toMatchObject({ status: 2, stderr: expect.stringContaining('the file:') });
});

test('verify gives the board from what a block explorer shows', async () => {
  const verify = (...more) =>
    croupier(['verify', '--secret', game.secret, '--game-id', game.gameId, '--params', '{"mines":3}', ...more]);
  const inHex = await verify(
    '--word',
    `0x${BigInt(game.word).toString(16)}`,
    '--commitment',
    game.commitment,
    '--json',
  );
  expect([inHex.status, JSON.parse(inHex.stdout)]).toMatchObject([0, { mines: MINES, commitmentMatches: true }]);
  const wrong = await verify('--word', game.word, '--commitment', otherHash);
  expect([wrong.status, wrong.stdout]).toEqual([1, expect.stringContaining('DOES NOT MATCH')]);
  expect(await verify('--word', '1.2E+76')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--word: must'),
  });
});
