import type { WalletLink, WalletLinks } from '@croupier/brand-wallet';
import {
  type BetAccepted,
  brandOf,
  type DebitReversed,
  DEFAULT_BRAND,
  type Fact,
  FIRST_SHARD,
  type FreeRoundsEnded,
  type FreeRoundsGranted,
  type FundsMoved,
  type HouseChange,
  isGuest,
  isMoneyEvent,
  type MessageOf,
  type MoneyEvent,
  type RoundingCredited,
  type RoundSettled,
  type StakeAnswer,
  type TermsAnnounced,
  type WalletEvent,
} from '@croupier/contracts';
import type { Controls, Rates, Standing, Usage } from '@croupier/controls';
import { unitsOf } from '@croupier/money';
import type { EventBatch } from '@croupier/storage';
import { Calls } from '../calls/call.js';
import { Grants } from '../free-rounds/grants.js';
import { House, isChange } from '../house/house.js';
import type { AnnouncedTerms } from '../terms/announced-terms.js';
import { type Books, EMPTY_BOOKS, entryOf, post } from './books.js';

export interface Account {
  readonly playerId: string;
  readonly currency: string;
  readonly books: Books;
  readonly entries: number;
  readonly settlements: number;
  /** The part of a unit that rounding has taken and that is not yet credited, in 10^-18 of a unit. */
  readonly carry: bigint;
}

export interface OpenRound {
  readonly playerId: string;
  readonly game: string;
  readonly roundId: string;
}

/** The event that first answered a transfer or a bet. */
export type FirstAnswer = Exclude<MoneyEvent, RoundSettled | RoundingCredited | StakeAnswer | FundsMoved>;

export interface WalletSnapshot extends Standing {
  readonly terms: AnnouncedTerms;
  readonly accounts: readonly Account[];
  /** Those of games that allow one at a time. */
  readonly openRounds: readonly OpenRound[];
  /** All events so far about the transfers and rounds that the batch names. */
  readonly earlier: readonly WalletEvent[];
  readonly house?: House;
  readonly grants?: Grants;
  readonly calls?: Calls;
  readonly links?: WalletLinks;
  readonly shard?: number;
}

/** Only such a player can have a wallet other than our ledger. */
export const isOfBrand = (playerId: string) => brandOf(playerId) !== DEFAULT_BRAND && !isGuest(playerId);

/** Neither a currency nor a game has a space in it, so these keys cannot collide. */
const keyOf = (playerId: string, name: string) => `${name} ${playerId}`;

/** The wallets of one batch's players, in memory. They change only by recording an event. */
export class Wallets implements Standing {
  readonly controls: Controls;
  readonly usage: Usage;
  readonly rates: Rates;
  readonly terms: AnnouncedTerms;
  readonly house: House;
  readonly grants: Grants;
  readonly calls: Calls;
  readonly links?: WalletLinks;
  readonly shard: number;
  /** For the new events that have one: a number among an account's entries, or among the house's changes. */
  readonly sequences = new Map<WalletEvent, number>();
  /** The changes to the stakes of games that allow one round at a time, by round. */
  readonly openStakes = { opened: new Map<string, BetAccepted>(), closed: [] as string[] };
  readonly #accounts = new Map<string, Account>();
  readonly #changed = new Map<string, Account>();
  readonly #openRounds = new Map<string, string>();
  readonly #answers = new Map<string, FirstAnswer>();
  readonly #extraStakes = new Map<string, StakeAnswer[]>();
  readonly #settlements = new Map<string, RoundSettled>();
  readonly #changes = new Map<string, HouseChange>();
  readonly #transactions = new Map<string, FundsMoved | DebitReversed>();

  constructor(
    readonly events: EventBatch<WalletEvent>,
    { accounts, openRounds, earlier, controls, usage, rates, terms, ...more }: WalletSnapshot,
  ) {
    [this.controls, this.usage, this.rates, this.terms] = [controls, usage, rates, terms];
    const { house = new House(), grants = new Grants(), calls = new Calls(), links, shard = FIRST_SHARD } = more;
    [this.house, this.grants, this.calls, this.links, this.shard] = [house, grants, calls, links, shard];
    for (const account of accounts) this.#accounts.set(keyOf(account.playerId, account.currency), account);
    for (const { playerId, game, roundId } of openRounds) this.#openRounds.set(keyOf(playerId, game), roundId);
    for (const event of earlier) this.#remember(event);
  }

  account(playerId: string, currency: string): Account {
    return (
      this.#accounts.get(keyOf(playerId, currency)) ?? {
        playerId,
        currency,
        books: EMPTY_BOOKS,
        entries: 0,
        settlements: 0,
        carry: 0n,
      }
    );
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

  transactionOf(id: string): FundsMoved | DebitReversed | undefined {
    return this.#transactions.get(id);
  }

  /** Until this shard has copied a brand, it cannot tell where that brand's money is. */
  knowsBrandOf(playerId: string): boolean {
    return this.house.brands.has(brandOf(playerId));
  }

  /** Whether the gateway knows of a change that this shard has yet to copy, and that may forbid the bet. */
  isBehind({ playerId, houseCount = 0 }: MessageOf<'place-bet.v1'>): boolean {
    return (this.shard !== FIRST_SHARD && houseCount > this.house.version.count) || !this.knowsBrandOf(playerId);
  }

  ownWalletOf(playerId: string): WalletLink | undefined {
    const brand = isOfBrand(playerId) ? this.house.brands.get(brandOf(playerId)) : undefined;
    return brand && this.links?.of(brand);
  }

  changeOf(changeId: string): HouseChange | undefined {
    return this.#changes.get(changeId);
  }

  get changedAccounts(): Account[] {
    return [...this.#changed.values()];
  }

  record<Said extends Fact<WalletEvent>>(playerId: string, fact: Said, notBefore?: string) {
    const said: Fact<WalletEvent> = fact;
    const ref = answersNothing(said) ? undefined : requestIdOf(said);
    const event = this.events.append(playerId, fact, { ref, notBefore });
    this.#remember(event);
    this.#apply(event);
    return event;
  }

  #apply(event: WalletEvent): void {
    const number = this.house.apply(event);
    if (number !== undefined) this.sequences.set(event, number);
    this.grants.apply(event);
    if (event.type === 'croupier.control.changed.v1') return this.controls.apply(event);
    if (event.type === 'croupier.rates.changed.v1') return this.rates.apply(event);
    if (event.type === 'croupier.terms.announced.v1') return this.terms.apply(event);
    if (!isMoneyEvent(event)) return;
    this.#post(event);
    this.#trackOpenRound(event);
  }

  #remember(event: WalletEvent): void {
    if (answersNothing(event)) return;
    const id = requestIdOf(event);
    if (event.type === 'croupier.round.settled.v1') this.#settlements.set(id, event);
    else if (isChange(event)) this.#changes.set(id, event);
    else if (event.type === 'croupier.funds.moved.v1' || event.type === 'croupier.debit.reversed.v1')
      this.#transactions.set(id, event);
    else if (event.type === 'croupier.stake.added.v1' || event.type === 'croupier.stake.refused.v1') {
      this.#extraStakes.set(id, [...this.extraStakesOf(id), event]);
    } else this.#answers.set(id, event);
  }

  #post(event: MoneyEvent): void {
    const move = entryOf(event);
    if (!move) return;
    const before = this.account(event.subject, event.data.currency);
    const settled = event.type === 'croupier.round.settled.v1' ? event.data : undefined;
    const account = {
      ...before,
      books: post(before.books, move.change),
      entries: before.entries + 1,
      settlements: settled?.sequence ?? before.settlements,
      carry: settled?.carry === undefined ? before.carry : unitsOf(settled.carry),
    };
    const key = keyOf(account.playerId, account.currency);
    this.#accounts.set(key, account);
    this.#changed.set(key, account);
    this.sequences.set(event, account.entries);
    this.usage.add(event);
  }

  #trackOpenRound(event: WalletEvent): void {
    const { opened, closed } = this.openStakes;
    if (event.type === 'croupier.bet.accepted.v1' && event.data.exclusive) {
      this.#openRounds.set(keyOf(event.subject, event.data.game), event.data.roundId);
      opened.set(event.data.roundId, event);
    } else if (event.type === 'croupier.round.settled.v1') {
      const { roundId, game } = event.data;
      if (!this.stakeTaken(event.subject, roundId).data.exclusive) return;
      if (this.openRound(event.subject, game) === roundId) this.#openRounds.delete(keyOf(event.subject, game));
      if (!opened.delete(roundId)) closed.push(roundId);
    }
  }
}

type Unasked = Fact<RoundingCredited | TermsAnnounced | FreeRoundsGranted | FreeRoundsEnded>;

const UNASKED = new Set<string>([
  'croupier.rounding.credited.v1',
  'croupier.terms.announced.v1',
  'croupier.free-rounds.granted.v1',
  'croupier.free-rounds.ended.v1',
] satisfies Unasked['type'][]);

/** A credit for rounding is made once because its settlement is, an announcement because its bet is, and a grant's events because of its row. */
function answersNothing(fact: Fact<WalletEvent>): fact is Unasked {
  return UNASKED.has(fact.type);
}

function requestIdOf({ data }: Exclude<Fact<WalletEvent>, Unasked>): string {
  if ('transactionId' in data) return data.transactionId;
  return 'transferId' in data ? data.transferId : 'changeId' in data ? data.changeId : data.roundId;
}
