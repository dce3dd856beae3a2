import type { BetAccepted, Fact, RoundSettled, StakeAnswer, WalletEvent } from '@croupier/contracts';
import type { EventBatch } from '@croupier/storage';
import { type Books, EMPTY_BOOKS, entryOf, post } from './ledger.js';

export interface Account {
  readonly playerId: string;
  readonly currency: string;
  readonly books: Books;
  readonly settlements: number;
}

export interface Entry {
  readonly event: WalletEvent;
  readonly change: Books;
}

export interface OpenRound {
  readonly playerId: string;
  readonly game: string;
  readonly roundId: string;
}

/** The event that first answered a transfer or a bet. */
export type FirstAnswer = Exclude<WalletEvent, RoundSettled | StakeAnswer>;

export interface WalletSnapshot {
  readonly accounts: readonly Account[];
  /** Those of games that allow one at a time. */
  readonly openRounds: readonly OpenRound[];
  /** All events so far about the transfers and rounds that the batch names. */
  readonly earlier: readonly WalletEvent[];
}

/** Neither a currency nor a game has a space in it, so these keys cannot collide. */
const keyOf = (playerId: string, name: string) => `${name} ${playerId}`;

/** The wallets of one batch's players, in memory. They change only by recording an event. */
export class Wallets {
  readonly entries: Entry[] = [];
  readonly #accounts = new Map<string, Account>();
  readonly #changed = new Map<string, Account>();
  readonly #openRounds = new Map<string, string>();
  readonly #answers = new Map<string, FirstAnswer>();
  readonly #extraStakes = new Map<string, StakeAnswer[]>();
  readonly #settlements = new Map<string, RoundSettled>();

  constructor(
    readonly events: EventBatch<WalletEvent>,
    { accounts, openRounds, earlier }: WalletSnapshot,
  ) {
    for (const account of accounts) this.#accounts.set(keyOf(account.playerId, account.currency), account);
    for (const { playerId, game, roundId } of openRounds) this.#openRounds.set(keyOf(playerId, game), roundId);
    for (const event of earlier) this.#remember(event);
  }

  account(playerId: string, currency: string): Account {
    return this.#accounts.get(keyOf(playerId, currency)) ?? { playerId, currency, books: EMPTY_BOOKS, settlements: 0 };
  }

  openRound(playerId: string, game: string): string | undefined {
    return this.#openRounds.get(keyOf(playerId, game));
  }

  answerTo(requestId: string): FirstAnswer | undefined {
    return this.#answers.get(requestId);
  }

  /** For a message from the engine, which can only be about a round whose stake was taken. */
  stakeTaken(playerId: string, roundId: string): BetAccepted {
    const accepted = this.#answers.get(roundId);
    if (accepted?.type === 'croupier.bet.accepted.v1' && accepted.subject === playerId) return accepted;
    throw new Error(`no stake was taken from this player for the round ${roundId}`);
  }

  extraStakesOf(roundId: string): readonly StakeAnswer[] {
    return this.#extraStakes.get(roundId) ?? [];
  }

  settlementOf(roundId: string): RoundSettled | undefined {
    return this.#settlements.get(roundId);
  }

  get changedAccounts(): Account[] {
    return [...this.#changed.values()];
  }

  record<Said extends Fact<WalletEvent>>(playerId: string, fact: Said, notBefore?: string) {
    const event = this.events.append(playerId, fact, { ref: requestIdOf(fact), notBefore });
    this.#remember(event);
    this.#post(event);
    this.#trackOpenRound(event);
    return event;
  }

  #remember(event: WalletEvent): void {
    const id = requestIdOf(event);
    if (event.type === 'croupier.round.settled.v1') this.#settlements.set(id, event);
    else if (event.type === 'croupier.stake.added.v1' || event.type === 'croupier.stake.refused.v1') {
      this.#extraStakes.set(id, [...this.extraStakesOf(id), event]);
    } else this.#answers.set(id, event);
  }

  #post(event: WalletEvent): void {
    const change = entryOf(event);
    if (!change) return;
    const before = this.account(event.subject, event.data.currency);
    const settlements = event.type === 'croupier.round.settled.v1' ? event.data.sequence : before.settlements;
    const account = { ...before, books: post(before.books, change), settlements };
    const key = keyOf(account.playerId, account.currency);
    this.#accounts.set(key, account);
    this.#changed.set(key, account);
    this.entries.push({ event, change });
  }

  #trackOpenRound({ type, subject, data }: WalletEvent): void {
    if (type === 'croupier.bet.accepted.v1' && data.exclusive) {
      this.#openRounds.set(keyOf(subject, data.game), data.roundId);
    } else if (type === 'croupier.round.settled.v1' && this.openRound(subject, data.game) === data.roundId) {
      this.#openRounds.delete(keyOf(subject, data.game));
    }
  }
}

function requestIdOf({ data }: Fact<WalletEvent>): string {
  return 'transferId' in data ? data.transferId : data.roundId;
}
