import { type BetAccepted, cashStakeOf, type MessageOf, type RoundMoney, type RoundSettled } from '@croupier/contracts';
import { answer, type Outgoing, refuse } from '@croupier/messaging';
import { addToCarry, decimalsOf, formatAmount, formatCarry, unitsOf } from '@croupier/money';
import { callIdFor, transactionsOf } from '../calls/call.js';
import { payRound } from '../calls/pay-out.js';
import { afterFreeRound } from '../free-rounds/end-free-rounds.js';
import { stakeOf } from '../stakes/stake-view.js';
import { SEEDS_CHANGED } from './refusals.js';
import type { Wallets } from './wallets.js';

interface Ending {
  readonly subject: string;
  readonly time: string;
  /** None if the bet was refused its nonce. */
  readonly type?: string;
  readonly data: Pick<RoundSettled['data'], 'outcome' | 'payout' | 'capped'> & { roundId?: string };
}

/** Settles the round if it has ended, and completes the engine's answer with the money side as it was at that step. */
export function settleRound(wallets: Wallets, message: MessageOf<'round-played.v1'>): Outgoing[] {
  const { playerId, roundId, play, ended, remainder, replyTo } = message;
  const accepted = wallets.stakeTaken(playerId, roundId);
  // After a restore of this shard alone, a table may still have another bet under this id.
  if (accepted.data.shared && play.totalStake !== accepted.data.amount)
    throw new Error(`the table has another stake for the round ${roundId}`);
  const settled = wallets.settlementOf(roundId) ?? (ended && settle(wallets, accepted, ended, remainder));
  const added = wallets.extraStakesOf(roundId).filter(({ data }) => data.step < play.step);
  const isOver = settled && play.endedAt !== null;
  const wallet = wallets.ownWalletOf(playerId);
  const moved = wallet ? transactionsOf(accepted.data).slice(0, isOver ? 2 : 1) : [];
  const events = [accepted, ...added, ...(isOver ? [settled] : [])];
  const stake = stakeOf([...events, ...moved.flatMap((id) => wallets.transactionOf(id) ?? [])]) as RoundMoney;
  const hasDraw = play.endedAt !== null && ended?.type === 'croupier.round.ended.v1';
  const shown = hasDraw ? { ...play, draw: ended.data.draw } : play;
  const answerWith = (balance = stake.balance) => answer(replyTo, { stake: { ...stake, balance }, play: shown });
  // Otherwise the player's next bet could reach the brand's wallet ahead of this win.
  const awaitsWin = wallet && replyTo && isOver && unitsOf(settled.data.payout) > 0n;
  return awaitsWin && wallets.calls.hold(callIdFor(accepted.data, 'end'), answerWith) ? [] : answerWith();
}

/** A signed bet is played on the seeds that it names or not at all, and only seed-service knows which are next. */
export function refundBet(wallets: Wallets, message: MessageOf<'nonce-refused.v1'>): Outgoing[] {
  const { playerId, roundId, refusedAt: time, replyTo } = message;
  const accepted = wallets.stakeTaken(playerId, roundId);
  const data = { outcome: 'void', payout: accepted.data.amount, capped: false } as const;
  if (!wallets.settlementOf(roundId)) settle(wallets, accepted, { subject: roundId, time, data });
  return refuse(replyTo, SEEDS_CHANGED);
}

/** The wallet knows no rules, so it cannot check a payout; it does check the bounds that it set itself. */
function settle(wallets: Wallets, accepted: BetAccepted, ended: Ending, remainder?: string): RoundSettled {
  const { roundId, game, rules, currency, amount, maxPayout, freeRoundsId } = accepted.data;
  const { outcome, payout, capped } = ended.data;
  const decimals = decimalsOf(amount);
  const added = wallets.extraStakesOf(roundId).filter(({ type }) => type === 'croupier.stake.added.v1');
  const stake = formatAmount(
    added.reduce((total, { data }) => total + unitsOf(data.amount), unitsOf(amount)),
    decimals,
  );
  if ((ended.data.roundId ?? ended.subject) !== roundId)
    throw new Error(`the ending is not that of the round ${roundId}`);
  if (decimalsOf(payout) !== decimals) throw new Error(`the payout of ${roundId} is not in ${currency}`);
  if (unitsOf(payout) > unitsOf(maxPayout)) throw new Error(`the payout of ${roundId} is over its cap`);
  if (outcome === 'void' && payout !== stake) throw new Error(`the refund of ${roundId} is not its stake`);

  const carried = remainder === undefined ? undefined : carry(wallets, accepted, remainder, ended.time);
  const { books, settlements } = wallets.account(accepted.subject, currency);
  const cash = cashStakeOf({ amount: stake, freeRoundsId });
  const paid = outcome === 'void' ? cash : payout;
  const balance = formatAmount(books.available + unitsOf(paid), decimals);
  const data = {
    roundId,
    game,
    rules,
    outcome,
    currency,
    sequence: settlements + 1,
    stake: cash,
    payout: paid,
    capped,
    balance,
  };
  Object.assign(data, carried, freeRoundsId && { freeRoundsId, freeStake: amount });
  const settled = wallets.record(accepted.subject, { type: 'croupier.round.settled.v1', data }, ended.time);

  const wallet = wallets.ownWalletOf(accepted.subject);
  const wasPlayed = ended.type !== undefined && ended.type !== 'croupier.seat.refused.v1';
  if (wallet) payRound(wallets, wallet, accepted, wasPlayed);
  if (freeRoundsId !== undefined) afterFreeRound(wallets, freeRoundsId);
  return settled;
}

/** The credit comes before the settlement, so that the balance which the player is answered with includes it. */
function carry(wallets: Wallets, { subject: playerId, data: bet }: BetAccepted, remainder: string, endedAt: string) {
  const { roundId, currency } = bet;
  const account = wallets.account(playerId, currency);
  const { credit, carry } = addToCarry(account.carry, remainder);
  if (credit > 0n) {
    const show = (units: bigint) => formatAmount(units, decimalsOf(bet.amount));
    const data = { roundId, amount: show(credit), currency, balance: show(account.books.available + credit) };
    wallets.record(playerId, { type: 'croupier.rounding.credited.v1', data }, endedAt);
  }
  return { remainder, carry: formatCarry(carry) };
}
