import { parse, show, stepOf } from './amounts.js';

/** Ways to be wrong for good, which `croupier wallet-check` must find. */
export type Flaw =
  | 'repeats-bets'
  | 'repeats-wins'
  | 'repeats-rollbacks'
  | 'ignores-rollbacks'
  | 'forgets-early-rollbacks'
  | 'overdraws'
  | 'rounds'
  | 'takes-any-signature';

export type Refusal =
  | 'bad-signature'
  | 'malformed'
  | 'unknown-player'
  | 'insufficient-funds'
  | 'limit-reached'
  | 'player-disabled'
  | 'token-expired'
  | 'rolled-back'
  | 'other-terms'
  | 'unknown-bet'
  | 'unknown-free-spins';

export interface Account {
  readonly playerId: string;
  readonly currency: string;
}

/** What a request asks for, in either protocol. A `finish` closes a round that won nothing. */
export interface Order {
  readonly kind: 'balance' | 'bet' | 'win' | 'finish' | 'rollback' | 'free-spins';
  /** The provider's. For `free-spins` it is the issue's. */
  readonly id?: string;
  readonly playerId?: string;
  readonly currency?: string;
  readonly token?: string;
  readonly game?: string;
  readonly roundId?: string;
  readonly endsRound?: boolean;
  readonly amount?: bigint;
  /** The bet of a rollback, or of a win in Hub88. */
  readonly betId?: string;
  /** The grant, if Hub88's `is_free` is set. A free bet takes nothing. */
  readonly reward?: string;
}

export interface Transaction extends Account, Omit<Order, keyof Account | 'amount'> {
  readonly id: string;
  readonly walletId: string;
  readonly amount: string;
  /** What it did to the balance. A rollback of a bet that never came did nothing. */
  readonly change: string;
  readonly balance: string;
}

export type Result =
  | { readonly refusal: Refusal; readonly balance?: bigint }
  | { readonly refusal?: undefined; readonly walletId?: string; readonly currency: string; readonly balance: bigint };

interface Entry {
  readonly order: Order & { readonly id: string };
  readonly account: Account;
  readonly walletId: string;
  readonly change: bigint;
  readonly balance: bigint;
}

export interface BookOptions {
  /** 2 unless given. A finer amount is refused as malformed. */
  readonly decimals?: number;
  /** With it, any player has an account in any currency. Without it, only those that `setBalance` names. */
  readonly openingBalance?: string;
  readonly flaws?: readonly Flaw[];
}

const keyOf = ({ playerId, currency }: Account) => `${currency} ${playerId}`;

export class Books {
  readonly decimals: number;
  readonly #step: bigint;
  readonly #opening?: bigint;
  readonly #flaws: readonly Flaw[];
  readonly #balances = new Map<string, bigint>();
  /** Hub88 names no currency for a balance or a rollback, so a player has the one that was last set or bet in. */
  readonly #currencies = new Map<string, string>();
  readonly #entries = new Map<string, Entry>();
  readonly #rolledBack = new Set<string>();
  readonly #isOpen = new Map<string, boolean>();
  readonly issues = new Map<string, Account>();
  readonly barred = new Map<string, Refusal>();

  constructor({ decimals = 2, openingBalance, flaws = [] }: BookOptions) {
    this.decimals = decimals;
    this.#step = stepOf(decimals);
    this.#opening = openingBalance === undefined ? undefined : parse(openingBalance);
    this.#flaws = flaws;
  }

  has(flaw: Flaw): boolean {
    return this.#flaws.includes(flaw);
  }

  balanceOf(account: Account): bigint | undefined {
    return this.#balances.get(keyOf(account)) ?? this.#opening;
  }

  setBalance(account: Account, balance: bigint): void {
    this.#balances.set(keyOf(account), balance);
    this.#currencies.set(account.playerId, account.currency);
  }

  balances(): (Account & { balance: string })[] {
    return [...this.#balances].map(([key, balance]) => {
      const gap = key.indexOf(' ');
      return { playerId: key.slice(gap + 1), currency: key.slice(0, gap), balance: show(balance, this.decimals) };
    });
  }

  transactions(): Transaction[] {
    const text = (amount = 0n) => show(amount, this.decimals);
    return [...this.#entries.values()].map(({ order, account, walletId, change, balance }) => ({
      ...order,
      ...account,
      walletId,
      amount: text(order.amount),
      change: text(change),
      balance: text(balance),
    }));
  }

  openRounds(): string[] {
    return [...this.#isOpen].filter(([, isOpen]) => isOpen).map(([roundId]) => roundId);
  }

  apply(order: Order): Result {
    const bet = order.betId === undefined ? undefined : this.#entries.get(order.betId);
    const account = this.#accountOf(order, bet);
    if (!account) return { refusal: 'unknown-free-spins' };
    const balance = this.balanceOf(account);
    if (balance === undefined) return { refusal: 'unknown-player' };
    const { id, kind, roundId } = order;
    const { currency } = account;

    if (id === undefined) {
      if (roundId !== undefined) this.#isOpen.set(roundId, false);
      return { currency, balance };
    }
    if (this.#rolledBack.has(id)) return { refusal: 'rolled-back' };
    const first = this.#entries.get(id);
    if (first && !this.has(`repeats-${kind}s` as Flaw)) {
      const isSame =
        first.order.kind === kind && first.order.amount === order.amount && first.order.roundId === roundId;
      return isSame ? { walletId: first.walletId, currency, balance: first.balance } : { refusal: 'other-terms' };
    }

    const change = kind === 'rollback' ? this.#undo(order, bet) : this.#changeFor(order, bet, balance);
    if (typeof change === 'string') return { refusal: change, balance };
    const walletId = kind === 'rollback' && !bet ? '' : `w${this.#entries.size + 1}`;
    const entry = { order: { ...order, id }, account, walletId, change, balance: balance + change };
    this.#entries.set(id, entry);
    this.setBalance(account, entry.balance);
    if (roundId !== undefined && order.endsRound) this.#isOpen.set(roundId, false);
    else if (roundId !== undefined && kind === 'bet' && !this.#isOpen.has(roundId)) this.#isOpen.set(roundId, true);
    return { walletId, currency, balance: entry.balance };
  }

  #accountOf({ kind, id = '', playerId = '', currency }: Order, bet?: Entry): Account | undefined {
    if (kind === 'free-spins') return this.issues.get(id);
    return { playerId, currency: currency ?? bet?.account.currency ?? this.#currencies.get(playerId) ?? 'USD' };
  }

  #changeFor(order: Order, bet: Entry | undefined, balance: bigint): bigint | Refusal {
    const { amount: asked = 0n, playerId = '' } = order;
    const amount = asked - (asked % this.#step);
    if (amount !== asked && !this.has('rounds')) return 'malformed';
    if (order.kind !== 'bet') return order.betId !== undefined && !bet ? 'unknown-bet' : amount;
    const bar = this.barred.get(playerId);
    if (bar) return bar;
    if (order.reward !== undefined) return 0n;
    return amount > balance && !this.has('overdraws') ? 'insufficient-funds' : -amount;
  }

  #undo({ betId = '' }: Order, bet?: Entry): bigint {
    const isUndone = this.#rolledBack.has(betId) && !this.has('repeats-rollbacks');
    if (bet ?? !this.has('forgets-early-rollbacks')) this.#rolledBack.add(betId);
    return !bet || isUndone || this.has('ignores-rollbacks') ? 0n : -bet.change;
  }
}
