import Fraction from 'fraction.js';
import { z } from 'zod';
import { type Card, CARD_READING, dealCards, rankOf } from '../kit/cards.js';
import { at, NOTHING, ONE } from '../kit/odds.js';
import { oneStep } from '../kit/one-step.js';
import { oneOf } from '../kit/paytable.js';
import { amountsOf, spreadOver, spreadPays } from '../kit/spread.js';

const PAYS = { player: '2', banker: '1.95', tie: '9' };
const CARDS = 6;
const MAX_BETS = 20;

type Coup = { cards: Card[]; player: Card[]; banker: Card[]; winner: keyof typeof PAYS };

export function pointsOf(...hand: Card[]): number {
  return hand.reduce((total, card) => total + Math.min(rankOf(card), 10), 0) % 10;
}

/** The banker's side of the tableau, when neither hand is a natural. `third` is the player's third card, if any. */
function bankerDraws(points: number, third: number | undefined): boolean {
  if (third === undefined) return points <= 5;
  if (points <= 3) return points <= 2 || third !== 8;
  // On 4 against 2 to 7, on 5 against 4 to 7, and on 6 against 6 or 7.
  return points <= 6 && third >= 2 * (points - 3) && third <= 7;
}

export function playCoup(cards: Card[]): Coup {
  const [player, banker] = [cards.slice(0, 2), cards.slice(2, 4)];
  if (pointsOf(...player) < 8 && pointsOf(...banker) < 8) {
    const third = pointsOf(...player) <= 5 ? at(cards, 4) : undefined;
    if (third !== undefined) player.push(third);
    const thirdPoints = third === undefined ? undefined : pointsOf(third);
    if (bankerDraws(pointsOf(...banker), thirdPoints)) banker.push(at(cards, player.length + 2));
  }
  const lead = pointsOf(...player) - pointsOf(...banker);
  return { cards, player, banker, winner: lead > 0 ? 'player' : lead < 0 ? 'banker' : 'tie' };
}

export const baccarat = oneStep({
  id: 'baccarat',
  version: 1,
  summary: 'Punto banco from an endless shoe. Bet on the player, the banker or a tie; a tie returns the other two.',
  paytables: PAYS,
  params: spreadOver(oneOf(PAYS), MAX_BETS),
  spread: amountsOf,
  dealer: {
    params: z.object({}),
    reading:
      `Each number n ${CARD_READING}. They go to player, player, banker, banker, then to each hand ` + 'that draws.',
    floats: () => CARDS,
    draw: (_params, random) => playCoup(dealCards(random, CARDS)),
  },
  pays: (params, { winner }) =>
    spreadPays(params, (on) => (on === winner ? new Fraction(PAYS[on]) : winner === 'tie' ? ONE : NOTHING)),
});
