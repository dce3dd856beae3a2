import { commitmentOf, streamBytes } from '@croupier/fairness';
import { currentGames, currentMaths } from '@croupier/games';
import { betVerifier, verifyBet } from '../index.js';

const seeds = { serverSeed: 'a seed', clientSeed: 'mine', nonce: 0 };
const bet = (game, more = {}, options = {}) => verifyBet({ ...seeds, game, ...more }, options);

test.each([...currentGames.keys()])('%s is explained from its first block to its result', (game) => {
  const { explanation, draw } = bet(game, { params: currentMaths.get(game).examples()[0] }, { explain: true });
  const stream = explanation.blocks.map(({ hmac }) => hmac).join('');
  const used = explanation.steps.map(({ bytes }) => bytes).join('');
  expect(stream).toBe(Buffer.from(streamBytes(seeds, stream.length / 2)).toString('hex'));
  expect([stream.startsWith(used), stream.length - used.length < 64]).toEqual([true, true]);
  expect(explanation.steps.map(({ float }) => float)).toEqual(
    explanation.steps.map(({ bytes }) => parseInt(bytes, 16) / 2 ** 32),
  );
  expect([explanation.reading, draw]).toEqual([expect.any(String), expect.any(Object)]);
});

test.each([...currentGames.keys()])('one verifier of %s gives each nonce what a fresh one does', (game) => {
  const claim = { ...seeds, game, params: currentMaths.get(game).examples()[0] };
  const verifier = betVerifier(claim, { explain: true });
  const nonces = [3, 3, 1_000_000, 0, 4];
  const fresh = nonces.map((nonce) => verifyBet({ ...claim, nonce }, { explain: true }));
  expect(nonces.map((nonce) => verifier.at(nonce))).toEqual(fresh);
  for (const bad of [-1, 0.5, 2 ** 53]) expect(() => verifier.at(bad)).toThrow('nonce: must be a whole number');
});

test('the uniform scheme shows the word that it skips', () => {
  const at = (scheme) => bet('cases', { nonce: 761, scheme, params: { difficulty: 'easy' } }, { explain: true });
  expect(at('uniform').explanation.steps.map(({ skipped }) => skipped)).toEqual([true, undefined]);
  expect(at('standard').explanation.steps).toHaveLength(1);
});

test.each([
  ['hilo', 'cards', 60],
  ['blackjack', 'cards', 75],
  ['rock-paper-scissors', 'hands', 60],
])('a long round of %s extends its draw', (game, key, length) => {
  const [usual, long] = [bet(game).draw[key], bet(game, { afterMoves: 60 }).draw[key]];
  expect([long.length, long.slice(0, usual.length)]).toEqual([length, usual]);
});

test('the house edge sets the multiplier of a game that pays by formula', () => {
  const condition = Number(bet('dice').draw.roll) > 50 ? 'above' : 'below';
  expect(bet('dice', { houseEdge: 0.05, params: { target: '50', condition } }).multiplier).toBe('1.9');
  expect(bet('keno', { houseEdge: '0.05' }).warnings).toEqual(['keno pays by table, so the house edge is not used']);
});

test("limbo's formula works beside a target, and the caveat says where the formulas differ", () => {
  const limbo = (params) => bet('limbo', { nonce: 1002, params });
  const [published, calculator] = [limbo({}), limbo({ formula: 'calculator-2026' })];
  const target = published.draw.result;
  expect(published.caveat).toContain(`gives ${target}, and "calculator-2026" ${calculator.draw.result}`);
  expect(Number(limbo({ target }).multiplier)).toBe(Number(target));
  expect(limbo({ target, formula: 'calculator-2026' }).multiplier).toBe('0');
  expect(bet('limbo').caveat).toBeUndefined();
});

test('a bet given in part has its draw, but a wrong or unknown param is refused', () => {
  expect(bet('keno', { params: { risk: 'low' } })).toMatchObject({
    draw: bet('keno').draw,
    warnings: ['the multiplier needs these params too: picks'],
  });
  expect(bet('keno', { params: { risk: 'none' } }).problem.field).toBe('params.risk');
  expect(bet('dice', { params: { formula: 'published' } }).problem.field).toBe('params.formula');
});

const hash = commitmentOf('abc');
test.each([
  [{ serverSeed: hash, commitment: hash }, 'one was pasted in place of the other'],
  [{ serverSeed: commitmentOf(hash), commitment: hash }, "its hash are in each other's place"],
  [{ clientSeed: 'abc', commitment: hash }, "client seed are in each other's place"],
  [{ serverSeed: 'abc ', commitment: hash }, 'would match without the spaces'],
  [{ serverSeed: 'ABC', commitment: hash }, 'would match in lower case'],
])('%j does not match, and the slip is named', (row, slip) => {
  expect(bet('dice', row)).toMatchObject({
    commitmentMatches: false,
    warnings: expect.arrayContaining([expect.stringContaining(slip)]),
  });
});

test('a seed that is not hex is recognised in the place of its hash', () => {
  expect(bet('dice', { serverSeed: hash, commitment: 'abc' }).problem.detail).toMatch(/malformed.*each other's place/);
});

test('a seed with decomposed accents is used as it is, with a warning', () => {
  expect(bet('dice', { clientSeed: 'e\u0301' })).toMatchObject({
    clientSeed: 'e\u0301',
    warnings: [expect.stringContaining('accents')],
  });
});
