import type { Round, SeedPair, TransferReceipt } from '@croupier/contracts';
import { unitsOf } from '@croupier/money';
import { say, statementsOfRound } from './statements.js';

export type BreachKind =
  | 'false answer'
  | 'unasked stake'
  | 'not once'
  | 'stuck round'
  | 'nonce gap'
  | 'early reveal'
  | 'short cash-out'
  | 'client check'
  | 'money'
  | 'own wallet'
  | 'shard'
  | 'consumer'
  | 'parked'
  | 'reconcile'
  | 'replay';

export interface Breach {
  readonly kind: BreachKind;
  readonly detail: string;
}

export function addTo<Key>(sums: Map<Key, bigint>, key: Key, amount: bigint): void {
  sums.set(key, (sums.get(key) ?? 0n) + amount);
}

/** The clients' own record of what they were told. */
export class Diary {
  readonly statements = new Set<string>();
  readonly roundIds = new Set<string>();
  /** By player: deposits less withdrawals, and the bets that were given up with no answer. */
  readonly paidIn = new Map<string, bigint>();
  readonly abandonedBets = new Map<string, bigint>();
  /** Those that a client could see for itself. */
  readonly breaches: Breach[] = [];

  shown(round: Round): void {
    this.roundIds.add(round.id);
    for (const statement of statementsOfRound(round)) this.statements.add(statement);
  }

  transferred(playerId: string, key: string, sign: bigint, { amount, balance }: TransferReceipt): void {
    addTo(this.paidIn, playerId, sign * unitsOf(amount));
    this.statements.add(say.transferred(playerId, key, `${amount}, leaving ${balance}`));
  }

  refusedTransfer(playerId: string, key: string): void {
    this.statements.add(say.transferred(playerId, key, 'refused'));
  }

  revealed({ serverSeedHash, serverSeed = '', rounds }: SeedPair): void {
    this.statements.add(say.revealed(serverSeedHash, serverSeed, rounds));
  }

  abandoned(playerId: string): void {
    addTo(this.abandonedBets, playerId, 1n);
  }

  fault(kind: BreachKind, detail: string): void {
    this.breaches.push({ kind, detail });
  }
}
