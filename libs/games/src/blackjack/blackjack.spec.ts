import { at, Dealer, termsFor, wordFor, words } from '../../../../test/support/dealer.js';
import { indexOf } from '../kit/cards.js';

/** Ranks in the order dealt: two to the player, the dealer's up card, the hole card, and the rest. */
function deal(ranks, amount = '2.00') {
  const shoe = words(ranks.split(' ').map((rank) => wordFor(indexOf(`${rank}H`), 52)));
  return new Dealer(termsFor('blackjack', {}, { amount, maxPayout: amount.replace(/^\d+/, '999') }), shoe);
}

const move = (name) => (name.endsWith('insure') ? { type: 'insurance', take: name === 'insure' } : { type: name });

test.each([
  ['a natural pays 3 to 2', 'A K 9 9', '', '2.00', '5.00'],
  ['two naturals push', 'A K K A', '', '2.00', '2.00'],
  ["the dealer's natural ends it before any play", '5 6 K A', '', '2.00', '0.00'],
  ['insurance pays 2 to 1', '5 6 A K', 'insure', '3.00', '3.00'],
  ['insurance on a natural is even money', 'A K A K', 'insure', '3.00', '5.00'],
  ['lost insurance leaves the hand to play', 'K K A 6', 'insure stand', '3.00', '4.00'],
  ['the dealer stands on soft 17', 'K 8 A 6 4', 'no-insure stand', '2.00', '4.00'],
  ['the dealer draws to 16', 'K 8 K 6 2', 'stand', '2.00', '2.00'],
  ['a hand stops at 21', '5 6 K 9 K', 'hit', '2.00', '4.00'],
  ['a bust loses whatever the dealer holds', 'K 6 K 6 K K', 'hit', '2.00', '0.00'],
  ['a double takes one card', '2 3 6 K 2 K', 'double', '4.00', '8.00'],
  ['tens of any rank split, and each hand can double', 'K 10 9 9 2 9 8', 'split double stand', '6.00', '12.00'],
  ['split aces get one card each, and 21 is then no natural', 'A A 9 9 K 2', 'split', '4.00', '4.00'],
])('%s', (_name, ranks, moves, totalStake, payout) => {
  const dealer = deal(ranks);
  for (const name of moves.split(' ').filter(Boolean)) dealer.act(move(name));
  expect(dealer.play).toMatchObject({ totalStake, payout });
});

test('both split hands get their card at once, and there is no second split', () => {
  const dealer = deal('8 8 9 9 8 3').act({ type: 'split' });
  expect(dealer.play.state).toMatchObject({ hands: [{ cards: ['8H', '8H'] }, { cards: ['8H', '3H'] }], activeHand: 0 });
  expect(dealer.offers.map(({ type }) => type)).toEqual(['hit', 'stand', 'double']);
});

test('while the wallet is asked, no card shows, and no action or timer gets in', () => {
  const dealer = deal('5 6 9 9 K');
  const before = dealer.play;
  dealer.send({ type: 'act', step: 0, action: { type: 'double' } });
  expect(dealer.play).toEqual({ ...before, actions: [], expiresAt: null });
  for (const step of [0, 1]) {
    expect(dealer.send({ type: 'act', step, action: { type: 'hit' } }).problem.code).toBe('step_conflict');
    expect(dealer.send({ type: 'expire', step, at: at(999) })).toEqual({ facts: [] });
  }
});

test('a refused double shows no card, uses its step, and leaves the hand to play', () => {
  const dealer = deal('5 6 9 9 K');
  const { state } = dealer.play;
  expect(dealer.act({ type: 'double' }, { funded: false }).play).toMatchObject({ state, step: 1, totalStake: '2.00' });
  expect(dealer.act({ type: 'hit' }).play).toMatchObject({ payout: '4.00', totalStake: '2.00' });
});

test('after ten refusals a round asks for no more stake, and can still be played', () => {
  const dealer = deal('8 8 9 9');
  for (let i = 0; i < 10; i++) dealer.act({ type: 'split' }, { funded: false });
  expect(dealer.play.actions.map(({ type }) => type)).toEqual(['hit', 'stand']);
  expect(dealer.send({ type: 'act', step: 10, action: { type: 'double' } }).problem.code).toBe('illegal_action');
});

test('insurance on an odd stake is never free', () => {
  expect(deal('5 6 A K', '1').act(move('insure')).play).toMatchObject({ totalStake: '2', payout: '1' });
});

test('an idle player declines insurance and stands on every hand', () => {
  expect(deal('K K A 6').expire().play).toMatchObject({ step: 2, payout: '4.00', endReason: 'idle' });
  expect(deal('9 9 K 8 K 9').act({ type: 'split' }).expire().play).toMatchObject({ step: 3, payout: '6.00' });
});
