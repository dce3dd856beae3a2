import type { WalletEvent } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import type { FindingCode, Findings, Seen } from './findings.js';

interface Account {
  available: bigint;
  settlements: number;
}

/** Recomputes every balance from the wallet's events. It shares no code with the wallet's own ledger. */
export class Books {
  readonly #accounts = new Map<string, Account>();
  readonly #decimals = new Map<string, number>();
  readonly #answered = new Set<string>();

  constructor(private readonly findings: Findings) {}

  add({ event, at }: Seen<WalletEvent>): void {
    const { subject: playerId, data } = event;
    const roundId = 'roundId' in data ? data.roundId : undefined;
    const report = (code: FindingCode, message: string) => this.findings.add({ code, message, roundId, playerId, at });

    if (event.type !== 'croupier.round.settled.v1' && !('step' in data)) {
      const id = 'transferId' in data ? data.transferId : data.roundId;
      if (this.#answered.has(id)) report('request_repeated', `the request ${id} was answered twice`);
      this.#answered.add(id);
    }
    if ('problem' in data && data.problem.code === 'insufficient_funds') {
      const covered = unitsOf(data.amount) <= this.#account(playerId, data.currency).available;
      if (covered) report('balance_mismatch', `${data.amount} was refused for want of funds that were there`);
    }
    const movement = movementOf(event);
    if (!movement) return;

    const decimals = this.#decimals.get(data.currency) ?? decimalsOf(movement.balance);
    this.#decimals.set(data.currency, decimals);
    const misfit = [movement.amount, movement.balance].find((text) => decimalsOf(text) !== decimals);
    if (misfit !== undefined)
      report('balance_mismatch', `${misfit} lacks the ${decimals} decimals of ${data.currency}`);

    const account = this.#account(playerId, data.currency);
    const balance = formatAmount(account.available + movement.sign * unitsOf(movement.amount), decimals);
    if (balance !== movement.balance) {
      report('balance_mismatch', `the balance is recorded as ${movement.balance}, but the events give ${balance}`);
    }
    // Going on from the recorded balance reports each fault once, and not again at every later event.
    account.available = unitsOf(movement.balance);

    if (event.type !== 'croupier.round.settled.v1') return;
    const due = account.settlements + 1;
    if (event.data.sequence !== due) report('sequence_broken', `the sequence is ${event.data.sequence}, not ${due}`);
    account.settlements = event.data.sequence;
  }

  #account(playerId: string, currency: string): Account {
    const key = `${currency} ${playerId}`;
    const account = this.#accounts.get(key) ?? { available: 0n, settlements: 0 };
    this.#accounts.set(key, account);
    return account;
  }
}

function movementOf({ type, data }: WalletEvent): { sign: bigint; amount: string; balance: string } | undefined {
  switch (type) {
    case 'croupier.transfer.made.v1':
      return { sign: data.direction === 'deposit' ? 1n : -1n, amount: data.amount, balance: data.balance };
    case 'croupier.bet.accepted.v1':
    case 'croupier.stake.added.v1':
      return { sign: -1n, amount: data.amount, balance: data.balance };
    case 'croupier.round.settled.v1':
      return { sign: 1n, amount: data.payout, balance: data.balance };
    case 'croupier.transfer.refused.v1':
    case 'croupier.bet.refused.v1':
    case 'croupier.stake.refused.v1':
      return undefined;
  }
}
