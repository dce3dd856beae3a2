import type { RoundMoney, WalletEvent } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';

/** The wallet's part of a round, from the wallet's events about it. */
export function stakeOf(events: readonly WalletEvent[]): RoundMoney | null {
  const accepted = events.find((event) => event.type === 'croupier.bet.accepted.v1');
  const settled = events.find((event) => event.type === 'croupier.round.settled.v1');
  if (!accepted) return null;
  const { subject, time, data } = accepted;
  const entries = events.toSorted((a, b) => a.streamversion - b.streamversion).map((event) => event.data);
  return {
    accepted: { subject, time, data },
    outcome: settled?.data.outcome,
    settledAt: settled?.time,
    balance: inOwnWallet(entries) ?? entries.findLast((entry) => 'balance' in entry)?.balance ?? data.balance,
  };
}

/** What a brand's own wallet last reported, with a cash payout that is still on its way there. */
function inOwnWallet(entries: readonly WalletEvent['data'][]): string | undefined {
  let balance: string | undefined;
  for (const entry of entries) {
    if ('walletBalance' in entry && entry.walletBalance !== undefined) balance = entry.walletBalance;
    else if ('payout' in entry && entry.freeRoundsId === undefined && balance !== undefined)
      balance = formatAmount(unitsOf(balance) + unitsOf(entry.payout), decimalsOf(balance));
  }
  return balance;
}
