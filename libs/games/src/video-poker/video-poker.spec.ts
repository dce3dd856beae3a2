import { Dealer, termsFor, words } from '../../../../test/support/dealer.js';
import { indexOf } from '../kit/cards.js';
import { categoryOf } from './video-poker.hand.js';
import { videoPokerMath } from './video-poker.math.js';

test.each([
  ['10H JH QH KH AH', 'royalFlush'],
  ['AS 2S 3S 4S 5S', 'straightFlush'],
  ['9D 9H 9S 9C 2D', 'fourOfAKind'],
  ['9D 9H 9S 2C 2D', 'fullHouse'],
  ['2C 4C 6C 8C AC', 'flush'],
  ['AD 2S 3S 4S 5S', 'straight'],
  ['10D JH QH KH AH', 'straight'],
  ['QD KH AH 2H 3H', 'nothing'],
  ['9D 9H 9S 2C 3D', 'threeOfAKind'],
  ['2D 2H 3S 3C 4D', 'twoPair'],
  ['JD JH 3S 4C 5D', 'jacksOrBetter'],
  ['10D 10H 3S 4C 5D', 'nothing'],
])('%s is %s', (hand, category) => {
  expect(categoryOf(hand.split(' ').map(indexOf))).toBe(category);
});

/** Zero words deal the deck in order: four twos, four threes, and so on. */
const deal = () => new Dealer(termsFor('video-poker'), words([], 0));

test('discards are replaced left to right from the sixth card, whatever the order of the hold', () => {
  const { state, payout } = deal().act({ type: 'draw', hold: [4, 1, 2] }).play;
  expect([state.hand, payout]).toEqual([['3H', '2H', '2S', '3S', '3D'], '9.000000']);
});

test('an idle player holds all five', () => {
  expect(deal().expire().play).toMatchObject({ state: { held: [0, 1, 2, 3, 4] }, payout: '22.000000' });
});

test('best play breaks a made flush for four to a royal', () => {
  const hand = ['AH', '3H', 'KH', 'QH', 'JH'];
  expect(videoPokerMath.strategy.choose({ hand }, [])).toEqual({ type: 'draw', hold: [0, 2, 3, 4] });
});
