export const HAND_SIZE = 5;

export const PAYS = {
  nothing: '0',
  jacksOrBetter: '1',
  twoPair: '2',
  threeOfAKind: '3',
  straight: '4',
  flush: '6',
  fullHouse: '9',
  fourOfAKind: '22',
  straightFlush: '60',
  royalFlush: '800',
};

export type Category = keyof typeof PAYS;

/** Sets of ranks, with the ace in the highest of 13 bits and the two in the lowest. */
const JACK_TO_ACE = 0b1111_00000_0000;
const TEN_TO_ACE = 0b1111_10000_0000;
const ACE_TO_FIVE = 0b1000_00000_1111;
const FIVE_IN_A_ROW = 0b11111;

/** Takes indexes into the deck, and works on bits, since the solver judges all 2,598,960 hands with it. */
export function categoryOf(hand: readonly number[]): Category {
  let [once, twice, thrice, fourTimes, suits] = [0, 0, 0, 0, 0];
  for (const card of hand) {
    const rank = 1 << (card >> 2);
    fourTimes |= thrice & rank;
    thrice |= twice & rank;
    twice |= once & rank;
    once |= rank;
    suits |= 1 << (card & 3);
  }
  if (fourTimes) return 'fourOfAKind';
  if (thrice) return twice === thrice ? 'threeOfAKind' : 'fullHouse';
  if (twice) return !isOneBit(twice) ? 'twoPair' : twice & JACK_TO_ACE ? 'jacksOrBetter' : 'nothing';

  const straight = once === ACE_TO_FIVE || once === FIVE_IN_A_ROW * (once & -once);
  if (!isOneBit(suits)) return straight ? 'straight' : 'nothing';
  return !straight ? 'flush' : once === TEN_TO_ACE ? 'royalFlush' : 'straightFlush';
}

function isOneBit(bits: number): boolean {
  return (bits & (bits - 1)) === 0;
}
