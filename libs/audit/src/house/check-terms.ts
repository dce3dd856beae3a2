/** Holds a stake against the terms that were in force when it was taken. */
import {
  type BetAccepted,
  CONTROLS,
  type CurrencyTerms,
  type GameTerms,
  limitsFor,
  TERMS_OF,
} from '@croupier/contracts';
import { currencyFrom, recordedTermsOf, winCapOf } from '@croupier/controls';
import { bytesToHex } from '@croupier/fairness';
import { cached } from '@croupier/games';
import { breachOfLimits, formatAmount, unitsOf } from '@croupier/money';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { type Finding, type Seen, show } from '../findings.js';
import { addAssumed, type HouseNotes, type OverlapRound } from './notes.js';
import { type HouseAt, UNKNOWN } from './state.js';

/** Twice as many as a house can offer. */
const SLOTS_KEPT = 100;
const digestOf = cached((text: string) => bytesToHex(sha256(utf8ToBytes(text))), SLOTS_KEPT);

type Bet = BetAccepted['data'];
type Outgoing = Pick<OverlapRound, 'name' | 'terms'>;

/** `partial` says that the log's start was not read. */
export function checkTerms(
  house: HouseAt,
  { event, at }: Seen<BetAccepted>,
  notes: HouseNotes,
  partial: boolean,
): Finding | undefined {
  const { subject: playerId, time, data: bet } = event;
  const { roundId } = bet;
  // A house cannot pass for a release that announced nothing, since that took no signed bet either.
  const isPosing = bet.signed && !partial && !house.state.announces;
  const verdict = isPosing ? { fault: 'no terms were announced' } : judge(house, bet);
  if (verdict === UNKNOWN) {
    const terms = recordedTermsOf(bet, digestOf);
    addAssumed(notes.assumed, { name: TERMS_OF.game(bet.game), terms, first: time, last: time, rounds: 1 });
    notes.unannounced++;
  } else if ('fault' in verdict) return { code: 'terms_unannounced', message: verdict.fault, roundId, at };
  else if (verdict.outgoing) notes.overlaps.push({ time, roundId, playerId, ...verdict.outgoing, at });
  return undefined;
}

/** A gateway sets the game's terms, a wallet the currency's and a control the game's limits, so each may be outgoing alone. */
function judge(house: HouseAt, bet: Bet): typeof UNKNOWN | { fault: string } | { outgoing?: Outgoing } {
  const names = {
    game: TERMS_OF.game(bet.game),
    currency: TERMS_OF.currency(bet.currency),
    limits: CONTROLS.gameLimits(bet.game, bet.currency),
  };
  const games = house.terms<GameTerms>(names.game);
  const currencies = house.terms<CurrencyTerms>(names.currency);
  const limits = house.control(names.limits);
  if (games.length === 0) return { fault: `no terms were announced for ${bet.game}` };
  if (currencies.length === 0) return { fault: `no caps were announced for ${bet.currency}` };
  if (games[0] === UNKNOWN) return UNKNOWN;

  const recorded = recordedTermsOf(bet, digestOf);
  let [fault, isUnknown] = [undefined as string | undefined, false];
  for (const game of games) {
    const misplayed = game === UNKNOWN ? undefined : gameFault(recorded, game);
    fault ??= misplayed;
    if (misplayed !== undefined) continue;
    for (const currency of currencies) {
      for (const own of limits) {
        if (game === UNKNOWN || currency === UNKNOWN) {
          isUnknown = true;
          continue;
        }
        const miscapped = capFault(bet, game, currency, own);
        fault ??= miscapped;
        if (miscapped !== undefined) continue;
        if (game !== games[0]) return { outgoing: { name: names.game, terms: game } };
        if (currency !== currencies[0]) return { outgoing: { name: names.currency, terms: currency } };
        return own === limits[0] || own === UNKNOWN ? {} : { outgoing: { name: names.limits, terms: own.value } };
      }
    }
  }
  return isUnknown ? UNKNOWN : { fault: `the stake was not taken on the terms in force: ${fault}` };
}

function gameFault(recorded: GameTerms, announced: GameTerms): string | undefined {
  const field = (Object.keys(recorded) as (keyof GameTerms)[]).find((name) => recorded[name] !== announced[name]);
  return field && `${field} is ${show(recorded[field])}, but ${show(announced[field])} was announced`;
}

function capFault(
  bet: Bet,
  { gameCap }: GameTerms,
  terms: CurrencyTerms,
  own: ReturnType<HouseAt['control']>[number],
): string | undefined {
  const currency = limitsFor(() => (own === UNKNOWN ? null : own.value), bet.game, currencyFrom(bet.currency, terms));
  const stake = unitsOf(bet.amount);
  const cap = winCapOf(currency, stake, gameCap);
  // A game's limits can only lower the cap.
  const fits = own === UNKNOWN || own.mayBeStricter ? unitsOf(bet.maxPayout) <= unitsOf(cap) : bet.maxPayout === cap;
  if (!fits) return `maxPayout is ${bet.maxPayout}, but the caps give ${cap}`;
  const exposure = bet.shared && formatAmount(currency.maxExposure, currency.decimals);
  if (bet.maxExposure !== exposure)
    return `maxExposure is ${show(bet.maxExposure)}, but the caps give ${show(exposure)}`;
  return breachOfLimits(currency, stake)?.detail;
}
