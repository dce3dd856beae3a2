import { Draws } from '@croupier/fairness';
import { wordFor, words } from '../../../test/support/dealer.js';
import { CASES_PAYS } from './cases/cases.tables.js';
import { currentGames } from './index.js';

const [HALF, LAST] = [2 ** 31, 2 ** 32 - 1];

function draw(id, params, list, { scheme = 'standard', settings = currentGames.get(id).settings } = {}) {
  return currentGames.get(id).dealer.draw(params, new Draws(words(list)(256), scheme), { settings, moves: 0 });
}

test.each([
  ['published', 0, '4252017623.04'],
  ['published', 1, '4252017623.04'],
  ['published', HALF, '1.98'],
  ['published', LAST, '1.00'],
  ['calculator-2020', 0, '99000000.00'],
  ['calculator-2026', 0, '16609443.84'],
])('limbo by the %s formula turns the word %i into %s', (formula, word, result) => {
  expect(draw('limbo', { formula }, [word])).toEqual({ result });
});

test('the house edge is in the limbo result, and no bet can choose its formula', () => {
  expect(draw('limbo', {}, [HALF], { settings: { houseEdge: '0.25' } })).toEqual({ result: '1.50' });
  expect(currentGames.get('limbo').params.safeParse({ target: '2', formula: 'published' }).success).toBe(false);
});

test('the float 0.5 is tails in flip, but heads under the uniform scheme, and right in plinko', () => {
  const around = [HALF - 1, HALF, HALF + 1];
  expect(draw('flip', {}, around).flips.slice(0, 3)).toEqual(['tails', 'tails', 'heads']);
  expect(draw('flip', {}, around, { scheme: 'uniform' }).flips.slice(0, 3)).toEqual(['tails', 'heads', 'heads']);
  expect(draw('plinko', { rows: 8, risk: 'low' }, around).path.slice(0, 3)).toEqual(['left', 'right', 'right']);
});

test('a roll of 100.00 beats the highest dice target', () => {
  const dice = currentGames.get('dice');
  const top = draw('dice', {}, [LAST]);
  const pays = dice.value(dice.start({ target: '99.99', condition: 'above' }, top, dice.settings));
  expect([top.roll, pays.toString()]).toEqual(['100.00', '9900']);
});

test.each(Object.entries(CASES_PAYS))('each row of %s cases ends at its boundary', (difficulty, rows) => {
  const prize = (word, scheme = 'standard') => draw('cases', { difficulty }, [word], { scheme }).multiplier;
  let upTo = 0;
  for (const [i, { multiplier, perMillion }] of rows.entries()) {
    upTo += perMillion;
    const lastWord = Math.min(LAST, Number((BigInt(upTo) << 32n) / 1_000_000n));
    expect([prize(lastWord), prize(wordFor(upTo - 1, 1e6), 'uniform')]).toEqual([multiplier, multiplier]);
    const next = rows[i + 1]?.multiplier;
    if (next) expect([prize(lastWord + 1), prize(wordFor(upTo, 1e6), 'uniform')]).toEqual([next, next]);
  }
  expect([prize(0), upTo]).toEqual([rows[0].multiplier, 1_000_000]);
});

test('a float of exactly 0.75 belongs to the medium case that ends there', () => {
  expect(draw('cases', { difficulty: 'medium' }, [0.75 * 2 ** 32])).toEqual({ multiplier: '0.4' });
});

test.each([
  ['keno', { picks: [1, 1], risk: 'low' }, 'picks'],
  ['keno', { picks: [41], risk: 'low' }, 'picks.0'],
  ['limbo', { target: '1.00' }, 'target'],
  ['limbo', { target: '1000000.01' }, 'target'],
  ['wheel', { segments: 15, risk: 'low' }, 'segments'],
  ['hilo', { startCard: '1H' }, 'startCard'],
  ['hilo', { startCard: 'AH', moves: [{ type: 'skip' }] }, ''],
  ['baccarat', { bets: [{ on: 'tie', amount: '0.0' }] }, 'bets.0.amount'],
  ['baccarat', { bets: [{ on: 'tie', amount: 1 }] }, 'bets.0.amount'],
  ['mines', { mines: 1, moves: [] }, 'moves'],
  ['mines', { mines: 1, moves: [{ type: 'cashout' }] }, 'moves.0.type'],
  ['mines', { mines: 1, moves: [{ type: 'reveal', tile: 25 }] }, 'moves.0'],
  ['mines', { mines: 1, moves: Array(2).fill({ type: 'reveal', tile: 3 }) }, 'moves.1'],
  ['mines', { mines: 24, moves: [0, 1].map((tile) => ({ type: 'reveal', tile })) }, 'moves.1'],
  ['pump', { difficulty: 'expert', moves: Array(16).fill({ type: 'pump' }) }, 'moves.15'],
  ['dragon-tower', { difficulty: 'hard', moves: [{ type: 'pick', tile: 2 }] }, 'moves.0'],
  ['rock-paper-scissors', { moves: Array(21).fill({ type: 'throw', hand: 'rock' }) }, 'moves'],
])('%s refuses %j', (id, params, field) => {
  expect(currentGames.get(id).params.safeParse(params).error.issues[0].path.join('.')).toBe(field);
});
