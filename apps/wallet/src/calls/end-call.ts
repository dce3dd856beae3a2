import type { CallResult, MessageOf, Problem, Transaction } from '@croupier/contracts';
import { forwardBet, type Outgoing } from '@croupier/messaging';
import { type Currencies, decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import { addStake, extraStakeOf, judgeExtraStake, refuseExtraStake, takeExtraStake } from '../ledger/add-stake.js';
import { judgeBet, placeBet, refuseBet } from '../ledger/place-bet.js';
import type { Wallets } from '../ledger/wallets.js';
import { callIdOf, type StakeCommand, type StoredCall } from './call.js';

type Confirmed = Extract<CallResult, { outcome: 'confirmed' }>;

/** Several processes may report on one call. The first report decides, and the rest change nothing. */
export function endCall(wallets: Wallets, message: MessageOf<'call-ended.v1'>, currencies: Currencies): Outgoing[] {
  const { playerId, callId, roundId, result } = message;
  const call = wallets.calls.get(playerId, callId);
  if (!call) return [];
  // The batch that took the stake may have died before it had sent the bet on.
  if (call.isConfirmed)
    return roundId === undefined ? [] : [forwardBet(wallets.stakeTaken(playerId, roundId), wallets.shard)];
  const { command } = call;
  if (!command) {
    if (result.outcome === 'confirmed') acknowledge(wallets, call, result);
    return [];
  }
  endDebit(wallets, call, command, result, currencies);
  // The stake has its answer now, so each of these is a repeat.
  return (call.waiting?.length ? call.waiting : [undefined]).flatMap((replyTo) =>
    command.type === 'place-bet.v1'
      ? placeBet(wallets, { ...command, replyTo }, currencies)
      : addStake(wallets, { ...command, replyTo }),
  );
}

function endDebit(
  wallets: Wallets,
  call: StoredCall,
  command: StakeCommand,
  result: CallResult,
  currencies: Currencies,
) {
  wallets.calls.remove(call);
  const isBet = command.type === 'place-bet.v1';
  // Only a replica that was frozen in its transaction can store a debit for a stake that has an answer.
  const earlier = isBet ? wallets.answerTo(command.roundId) : extraStakeOf(wallets, command);
  if (earlier && !('problem' in earlier.data)) return;
  if (!earlier) {
    const problem =
      result.outcome === 'confirmed' ? takeStake(wallets, call, command, result, currencies) : result.problem;
    if (!problem) return;
    if (isBet) refuseBet(wallets, command, problem);
    else refuseExtraStake(wallets, command, problem);
  }
  // A refusal says nothing of what another process's attempt did.
  if (result.outcome !== 'refused' || call.attempts > 0) rollBack(wallets, call, isBet);
}

/** A limit, an exclusion or another bet may have come while the wallet was asked, so the stake is judged again. */
function takeStake(
  wallets: Wallets,
  call: StoredCall,
  command: StakeCommand,
  result: Confirmed,
  currencies: Currencies,
): Problem | undefined {
  const { playerId, request, freeRoundsId } = call;
  if (command.type === 'add-stake.v1') {
    const barrier = judgeExtraStake(wallets, command);
    if (barrier) return barrier;
    move(wallets, call, unitsOf(request.amount), result);
    return void takeExtraStake(wallets, command, result.walletBalance);
  }
  const verdict = judgeBet(wallets, command, currencies);
  if ('code' in verdict) return verdict;
  if (freeRoundsId === undefined) move(wallets, call, unitsOf(request.amount), result);
  verdict.accept({ walletBalance: freeRoundsId && result.walletBalance, restoreId: call.restoreId });
  wallets.calls.put({ playerId, request, attempts: 0, isConfirmed: true });
  return undefined;
}

function rollBack(wallets: Wallets, { playerId, request, freeRoundsId }: StoredCall, endsRound: boolean): void {
  const wasSent = freeRoundsId === undefined || !wallets.ownWalletOf(playerId)?.totalsFreeRounds;
  if (request.kind !== 'debit' || !wasSent) return;
  const undoing = { kind: 'rollback', id: callIdOf(request.id, 'rollback'), debitId: request.id, endsRound } as const;
  wallets.calls.send({ playerId, freeRoundsId, request: { ...request, ...undoing } });
}

function acknowledge(wallets: Wallets, call: StoredCall, result: Confirmed): void {
  wallets.calls.remove(call);
  if (wallets.transactionOf(call.request.id)) return;
  if (call.owed !== undefined) return move(wallets, call, -unitsOf(call.owed), result);
  wallets.record(call.playerId, { type: 'croupier.debit.reversed.v1', data: transactionOf(call, result) });
}

/** `inward` is what comes into our ledger. */
function move(wallets: Wallets, call: StoredCall, inward: bigint, result: Confirmed): void {
  if (inward === 0n) return;
  const { amount, currency } = call.request;
  const balance = formatAmount(wallets.account(call.playerId, currency).books.available + inward, decimalsOf(amount));
  wallets.record(call.playerId, { type: 'croupier.funds.moved.v1', data: { ...transactionOf(call, result), balance } });
}

function transactionOf({ request, freeRoundsId }: StoredCall, { walletId, walletBalance }: Confirmed): Transaction {
  const { id: transactionId, kind, amount, currency, game } = request;
  return {
    ...{ transactionId, kind: kind === 'free-total' ? 'credit' : kind, amount, currency },
    roundId: 'roundId' in request ? request.roundId : undefined,
    ...{ game, freeRoundsId, reverses: kind === 'rollback' ? request.debitId : undefined, walletId, walletBalance },
  };
}
