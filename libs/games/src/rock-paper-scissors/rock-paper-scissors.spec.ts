import { Dealer, termsFor, words } from '../../../../test/support/dealer.js';

/** The house throws rock every time. */
const deal = () => new Dealer(termsFor('rock-paper-scissors'), words([], 1));
const hand = (name) => ({ type: 'throw', hand: name });

test('a tie is a move survived and no win, and scissors lose', () => {
  expect(deal().act(hand('rock')).act({ type: 'cashout' }).play.multiplier).toBe('0.98');
  expect(deal().act(hand('paper')).act(hand('scissors')).play.multiplier).toBe('0');
});

test('hands have no limit, and the twentieth win cashes out', () => {
  const dealer = deal();
  for (const name of [...Array(70).fill('rock'), ...Array(20).fill('paper')]) dealer.act(hand(name));
  expect(dealer.play).toMatchObject({ multiplier: '1027604.48', draw: { hands: Array(90).fill('rock') } });
});
