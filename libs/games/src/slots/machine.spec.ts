import { ByteStream, Draws } from '@croupier/fairness';
import Fraction from 'fraction.js';
import { playSamurai, playScarab, playWeighted } from '../../../../test/support/plain-slots.js';
import { LANTERNS } from '../../../../test/support/slots.js';
import { HANABI_EDITIONS } from '../hanabi/hanabi.tables.js';
import { currentGames, customSlot } from '../index.js';

const lowCap = { ...LANTERNS, cap: 10 };
const named = (id) => currentGames.get(id);

test.each([
  ['hanabi', named('hanabi'), {}, (float) => playWeighted(HANABI_EDITIONS.get('96.1'), float)],
  ['an own slot with a low cap', customSlot(lowCap).game, {}, (float) => playWeighted(lowCap, float)],
  ['scarab-spin', named('scarab-spin'), { lines: 20 }, (float) => playScarab(20, float)],
  ['tome-of-life', named('tome-of-life'), { lines: 7 }, (float) => playScarab(7, float)],
  ['blue-samurai', named('blue-samurai'), {}, playSamurai],
])('%s pays what a plain reading of its rules pays, and its record adds up', (_name, game, params, playPlainly) => {
  const stream = new ByteStream('plain', game.id);
  let features = 0;
  for (let nonce = 0; nonce < 1_500; nonce++) {
    const [ours, theirs] = [new Draws(stream.at(nonce)), new Draws(stream)];
    const { spins, fraction } = game.dealer.draw(params, ours, { settings: game.settings, moves: 0 });
    const multiplier = new Fraction(fraction).valueOf();
    const listed = spins.flatMap(({ wins }) => wins).reduce((sum, { pays }) => sum + Number(pays), 0);
    const plain = playPlainly(() => theirs.float());
    const addsUp = Math.abs(Math.min(listed, game.cap?.valueOf() ?? Infinity) - multiplier) < 1e-5;
    expect(`${nonce}: ${spins.length} ${multiplier} ${ours.bytesUsed} ${addsUp}`).toBe(
      `${nonce}: ${plain.spins} ${plain.multiplier} ${theirs.bytesUsed} true`,
    );
    if (spins.length > 1) features++;
  }
  expect(features).toBeGreaterThan(2);
});
