import type { Request } from '@croupier/brand-wallet';
import type { BetAccepted, MessageOf, ReplyTo } from '@croupier/contracts';
import type { Outgoing } from '@croupier/messaging';
import { hash } from 'node:crypto';

export type StakeCommand = MessageOf<'place-bet.v1' | 'add-stake.v1'>;

/** A call to a brand's own wallet. It is stored before it is first sent, and until its result has been recorded. */
export interface Call {
  /** The player's key. The request has the id that the wallet knows. */
  readonly playerId: string;
  readonly request: Request;
  readonly freeRoundsId?: string;
  /** For a debit: what it pays for, and who waits for that. */
  readonly command?: StakeCommand;
  readonly waiting?: readonly ReplyTo[];
  /** For an opening debit: the shard's last restore when it was stored. */
  readonly restoreId?: string;
  /** For any other: what leaves our ledger once the wallet has it. The rollback of a debit that we never booked has none. */
  readonly owed?: string;
}

export interface StoredCall extends Call {
  /** Above zero, some process may have sent it other than the one that stored it. */
  readonly attempts: number;
  /** An opening debit that the wallet has confirmed. It is kept for its token, which the round's later calls quote. */
  readonly isConfirmed?: boolean;
}

/** A player's answer that waits a moment for the wallet, so that it can have the wallet's balance. */
export type HeldAnswer = (walletBalance?: string) => Outgoing[];

export type CalledRound = Pick<BetAccepted['data'], 'roundId' | 'restoreId'>;

type Purpose = 'debit' | `debit ${number}` | 'end' | 'rollback' | 'forfeit';

/** A version 8 UUID. Wallets and stored events know calls by these, so the derivation never changes. */
export function callIdOf(subject: string, purpose: Purpose): string {
  const hex = hash('sha256', `call\0${subject}\0${purpose}`);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

/** A bet that a restore has lost can be sent again under its old round id, and the wallet must not take its calls for repeats. */
export function callIdFor({ roundId, restoreId }: CalledRound, purpose: Purpose): string {
  return callIdOf(restoreId === undefined ? roundId : `${roundId} ${restoreId}`, purpose);
}

/** The opening debit, and the credit or rollback that ends the round. */
export const transactionsOf = (round: CalledRound) => [callIdFor(round, 'debit'), callIdFor(round, 'end')];

/** The calls of one batch's players, in memory. */
export class Calls {
  readonly changed = new Map<string, StoredCall>();
  readonly removed = new Set<string>();
  /** To be sent once the batch has committed. */
  readonly due = new Map<string, { call: StoredCall; answer?: HeldAnswer }>();
  readonly #byPlayer = new Map<string, Map<string, StoredCall>>();

  constructor(stored: readonly StoredCall[] = []) {
    for (const call of stored) this.#index(call);
  }

  get(playerId: string, id: string): StoredCall | undefined {
    return this.#byPlayer.get(playerId)?.get(id);
  }

  of(playerId: string): StoredCall[] {
    return [...(this.#byPlayer.get(playerId)?.values() ?? [])];
  }

  put(call: StoredCall): void {
    this.#index(call);
    this.changed.set(call.request.id, call);
    this.removed.delete(call.request.id);
    this.due.delete(call.request.id);
  }

  send(call: Call & { attempts?: number }): void {
    const stored = { attempts: 0, ...call };
    this.put(stored);
    this.due.set(call.request.id, { call: stored });
  }

  /** False if the batch is not about to send that call, so that there is nothing to wait for. */
  hold(id: string, answer: HeldAnswer): boolean {
    const due = this.due.get(id);
    if (!due || due.answer) return false;
    due.answer = answer;
    return true;
  }

  remove({ playerId, request: { id } }: Call): void {
    this.#byPlayer.get(playerId)?.delete(id);
    this.changed.delete(id);
    this.due.delete(id);
    this.removed.add(id);
  }

  #index(call: StoredCall): void {
    const own = this.#byPlayer.get(call.playerId) ?? new Map<string, StoredCall>();
    this.#byPlayer.set(call.playerId, own.set(call.request.id, call));
  }
}
