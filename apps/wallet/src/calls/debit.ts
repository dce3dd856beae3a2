/** Taking a stake from a brand's own wallet. Nothing is recorded of the stake, and so nothing drawn, until it is confirmed. */
import type { Request, WalletLink } from '@croupier/brand-wallet';
import { type Bet, fieldProblem, playerWithKey, type Problem } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import type { Wallets } from '../ledger/wallets.js';
import { callIdFor, type StakeCommand, type StoredCall } from './call.js';

/** Copies of a request that wait beyond these are answered when they are sent again. */
const MAX_WAITING = 4;

/** Each batch that names a player reads all of that player's calls. */
const MAX_OWED = 100;

const stepOf = (command: StakeCommand) => ('step' in command ? command.step : undefined);

export const WALLET_DOWN: Problem = {
  code: 'wallet_unavailable',
  detail: "the brand's wallet is not answering, so no stake was taken; try again later, under a new key",
};

/** The smallest amount that the wallet can be sent, in our units. */
export function grainOf(wallet: WalletLink, { amount, currency }: Pick<Bet, 'amount' | 'currency'>): bigint {
  return 10n ** BigInt(Math.max(0, decimalsOf(amount) - wallet.decimalsOf(currency)));
}

export function tooFine(wallet: WalletLink, money: Pick<Bet, 'amount' | 'currency'>): Problem | undefined {
  if (unitsOf(money.amount) % grainOf(wallet, money) === 0n) return undefined;
  return fieldProblem(
    'amount',
    `the brand's wallet keeps only ${wallet.decimalsOf(money.currency)} decimals of ${money.currency}`,
  );
}

export function pendingDebit(wallets: Wallets, command: StakeCommand): StoredCall | undefined {
  return wallets.calls
    .of(command.playerId)
    .find((call) => call.command?.roundId === command.roundId && stepOf(call.command) === stepOf(command));
}

/** A wallet that takes stakes and refuses what it is owed is sent no more stakes of that player's. */
export function admits(wallets: Wallets, wallet: WalletLink, playerId: string): boolean {
  const owed = wallets.calls.of(playerId).filter(({ request }) => request.kind !== 'debit');
  return owed.length < MAX_OWED && wallet.admit();
}

/** The process that stored the debit may have died, so a repeat sends it again. */
export function awaitDebit({ calls }: Wallets, call: StoredCall, { replyTo }: StakeCommand): void {
  const others = call.waiting?.filter(({ id }) => id !== replyTo?.id) ?? [];
  const waiting = [...others, ...(replyTo ? [replyTo] : [])].slice(-MAX_WAITING);
  calls.send({ ...call, waiting, attempts: call.attempts + 1 });
}

/** An extra stake, such as half a bet for insurance, is rounded up. What is over stays the player's, and goes back later. */
export function requestDebit(
  wallets: Wallets,
  wallet: WalletLink,
  command: StakeCommand,
  stake: Pick<Bet, 'game' | 'amount' | 'currency'> & { freeRoundsId?: string },
): void {
  const [{ calls, grants }, { playerId, roundId, replyTo }] = [wallets, command];
  const restoreId =
    'bet' in command
      ? (wallets.house.shards.get(wallets.shard)?.restoreId ?? undefined)
      : wallets.stakeTaken(playerId, roundId).data.restoreId;
  const openingId = callIdFor({ roundId, restoreId }, 'debit');
  const id = 'step' in command ? callIdFor({ roundId, restoreId }, `debit ${command.step}`) : openingId;
  const { game, currency, freeRoundsId } = stake;
  const grain = grainOf(wallet, stake);
  const request: Request = {
    ...{ kind: 'debit', id, playerId: playerWithKey(playerId).playerId, roundId, game, currency },
    amount: formatAmount(((unitsOf(stake.amount) + grain - 1n) / grain) * grain, decimalsOf(stake.amount)),
    token: 'bet' in command ? command.walletToken : calls.get(playerId, openingId)?.request.token,
    freeRounds: freeRoundsId && grants.get(freeRoundsId)?.terms.reference,
  };
  calls.send({ playerId, request, freeRoundsId, command, restoreId, waiting: replyTo ? [replyTo] : [] });
}
