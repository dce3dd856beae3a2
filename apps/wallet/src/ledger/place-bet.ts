import {
  type Bet,
  type BetAccepted,
  brandOf,
  cashStakeOf,
  controlsOfBrand,
  houseRulesFor,
  limitsFor,
  type MessageOf,
  type Problem,
} from '@croupier/contracts';
import { barrierToBet, winCapOf } from '@croupier/controls';
import { forwardBet, type Outgoing, refuse } from '@croupier/messaging';
import { breachOfLimits, type Currencies, formatAmount, parseFraction, unitsOf } from '@croupier/money';
import { dequal } from 'dequal/lite';
import { admits, awaitDebit, pendingDebit, requestDebit, tooFine, WALLET_DOWN } from '../calls/debit.js';
import { barrierToFreeRound } from '../free-rounds/grants.js';
import { announceTerms } from '../terms/announce-terms.js';
import { CATCHING_UP, currencyOf, insufficientFunds, KEY_REUSED, TERMS_CHANGED, unknownCurrency } from './refusals.js';
import type { FirstAnswer, Wallets } from './wallets.js';

type PlaceBet = MessageOf<'place-bet.v1'>;

export function placeBet(wallets: Wallets, command: PlaceBet, currencies: Currencies): Outgoing[] {
  const { roundId, bet, replyTo } = command;
  const event = wallets.answerTo(roundId) ?? decide(wallets, command, currencies);
  if (Array.isArray(event)) return event;
  if (event.type !== 'croupier.bet.accepted.v1' && event.type !== 'croupier.bet.refused.v1') {
    throw new Error(`${roundId} is the id of a transfer`);
  }
  if (!isSameBet(event.data, bet)) return refuse(replyTo, KEY_REUSED);
  if (event.type === 'croupier.bet.refused.v1') return refuse(replyTo, event.data.problem);
  // A repeat goes the whole way round too. Each service finds its stored result, and a stalled round moves on.
  return [forwardBet(event, wallets.shard, replyTo)];
}

/** Gives messages in place of an event if the bet has no answer yet. */
function decide(wallets: Wallets, command: PlaceBet, currencies: Currencies): FirstAnswer | Outgoing[] {
  const { playerId, bet, replyTo } = command;
  const wallet = wallets.ownWalletOf(playerId);
  const pending = wallet && pendingDebit(wallets, command);
  if (pending?.command?.type === 'place-bet.v1') {
    if (!isSameBet(pending.command.bet, bet)) return refuse(replyTo, KEY_REUSED);
    awaitDebit(wallets, pending, command);
    return [];
  }
  if (wallets.isBehind(command)) return refuse(replyTo, CATCHING_UP);

  const verdict = judgeBet(wallets, command, currencies);
  if ('code' in verdict) return refuseBet(wallets, command, verdict);
  if (!wallet) return verdict.accept();
  const barrier = tooFine(wallet, bet) ?? (admits(wallets, wallet, playerId) ? undefined : WALLET_DOWN);
  if (barrier) return refuseBet(wallets, command, barrier);
  requestDebit(wallets, wallet, command, bet);
  return [];
}

function rulesOf(wallets: Wallets, { playerId, bet, isSlot }: PlaceBet) {
  const control = controlsOfBrand(wallets.controls.houseValueOf, brandOf(playerId));
  return { control, rules: houseRulesFor(control, { ...bet, isSlot }) };
}

export function refuseBet(wallets: Wallets, command: PlaceBet, problem: Problem): FirstAnswer {
  const { game, params, amount, currency, rules, settings, roundSeed, freeRoundsId } = command.bet;
  const { scheme } = rulesOf(wallets, command).rules;
  const unplayed = { game, params, amount, currency, rules, scheme, settings, roundSeed, freeRoundsId };
  const data = { roundId: command.roundId, ...unplayed, problem };
  return wallets.record(command.playerId, { type: 'croupier.bet.refused.v1', data });
}

/** It records nothing until `accept` is called. The balance in a brand's own wallet is for that wallet to judge. */
export function judgeBet(
  wallets: Wallets,
  command: PlaceBet,
  currencies: Currencies,
): Problem | { accept(called?: Pick<BetAccepted['data'], 'walletBalance' | 'restoreId'>): FirstAnswer } {
  const { playerId, roundId, bet, onlyPrize, gameCap, agreed } = command;
  const { control, rules } = rulesOf(wallets, command);
  const { scheme } = rules;

  const general = currencyOf(currencies, bet);
  if (!general) return unknownCurrency(bet.currency);
  const currency = limitsFor(control, bet.game, general);
  // A gateway hears of a change of the controls up to a second late, so what it found current is checked again.
  if (agreed !== undefined && !(agreed?.scheme === scheme && unitsOf(agreed.maxPayout) === currency.maxPayout))
    return TERMS_CHANGED;
  const stake = unitsOf(bet.amount);
  const barrier =
    barrierToBet(wallets, playerId, bet, rules) ??
    (bet.freeRoundsId === undefined
      ? undefined
      : barrierToFreeRound(wallets.grants.get(bet.freeRoundsId), playerId, bet, wallets.events.now)) ??
    breachOfLimits(currency, stake, onlyPrize === undefined ? undefined : parseFraction(onlyPrize));
  if (barrier) return barrier;

  const open = bet.exclusive && wallets.openRound(playerId, bet.game);
  if (open)
    return { code: 'round_open', detail: `the ${bet.game} round ${open} was open; end it, and bet under a new key` };
  const cash = unitsOf(cashStakeOf(bet));
  const available = () => wallets.account(playerId, currency.code).books.available;
  if (cash > available() && !wallets.ownWalletOf(playerId)) return insufficientFunds(available(), currency);

  return {
    accept(called) {
      announceTerms(wallets, command, scheme, general);
      const maxPayout = winCapOf(currency, stake, gameCap);
      const balance = formatAmount(available() - cash, currency.decimals);
      const maxExposure = bet.shared && formatAmount(currency.maxExposure, currency.decimals);
      // In the order that lets the event be stored packed.
      const { roundSeed, signed, ...terms } = bet;
      const data = { roundId, ...terms, scheme, maxPayout, maxExposure, balance, roundSeed, signed, ...called };
      return wallets.record(playerId, { type: 'croupier.bet.accepted.v1', data });
    },
  };
}

function isSameBet(...bets: (Bet & { freeRoundsId?: string })[]): boolean {
  const [one, other] = bets.map((bet) => [bet.game, bet.params, bet.amount, bet.currency, bet.freeRoundsId]);
  return dequal(one, other);
}
