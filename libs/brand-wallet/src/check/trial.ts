import { formatAmount, MAX_DECIMALS, shortestForm, unitsOf } from '@croupier/money';
import { randomUUID } from 'node:crypto';
import type { Outcome, Request, WalletAccount, WalletLink } from '../link.js';

const ATTEMPTS = 3;

/** Something that the wallet did wrong, in a sentence for its developer. */
export class Finding extends Error {}

export type Bet = Extract<Request, { kind: 'debit' }>;

export function causeOf(outcome: Exclude<Outcome, { outcome: 'confirmed' }>): string {
  // The words before the colon are for a player.
  return outcome.outcome === 'unknown' ? outcome.cause : outcome.problem.detail.replace(/^[^:]*: /, '');
}

async function patiently(attempt: () => Promise<Outcome>): Promise<Outcome> {
  for (let attempts = 1; ; attempts++) {
    const outcome = await attempt();
    const mayPass =
      outcome.outcome === 'unknown'
        ? !outcome.isFinal
        : outcome.outcome === 'refused' && outcome.problem.code === 'wallet_unavailable';
    if (!mayPass || attempts === ATTEMPTS) return outcome;
  }
}

/** The test player's account, as the checks use it. Amounts count in 10^-18, so that no digit of a balance is lost. */
export class Trial {
  /** Bets that may have been taken, and whose rounds have not been ended. */
  readonly #open = new Map<string, Bet>();

  constructor(
    readonly link: WalletLink,
    /** The same wallet, under a secret that is not the brand's. */
    readonly forger: WalletLink,
    private readonly account: WalletAccount & { readonly game: string },
    readonly stake: bigint,
  ) {}

  get decimals(): number {
    return this.link.decimalsOf(this.account.currency);
  }

  show(amount: bigint): string {
    return `${amount < 0n ? '-' : ''}${shortestForm(textOf(amount < 0n ? -amount : amount))} ${this.account.currency}`;
  }

  bet(amount = this.stake): Bet {
    const bet: Bet = {
      ...this.account,
      kind: 'debit',
      id: randomUUID(),
      roundId: randomUUID(),
      amount: textOf(amount),
    };
    this.#open.set(bet.roundId, bet);
    return bet;
  }

  win(bet: Bet, amount: bigint): Request {
    return { ...bet, kind: 'credit', id: randomUUID(), debitId: bet.id, amount: textOf(amount) };
  }

  rollback(bet: Bet): Request {
    return { ...bet, kind: 'rollback', id: randomUUID(), debitId: bet.id, endsRound: true };
  }

  /** A passing fault is no finding, so it tries again as Croupier would. */
  async send(request: Request): Promise<Outcome> {
    const outcome = await patiently(() => this.link.send(request));
    if (request.kind !== 'debit' && 'roundId' in request && outcome.outcome === 'confirmed')
      this.#open.delete(request.roundId);
    return outcome;
  }

  async balance(): Promise<bigint> {
    const outcome = await patiently(() => this.link.balance(this.account, MAX_DECIMALS));
    if (outcome.outcome !== 'confirmed') throw new Finding(`The wallet gave no balance: ${causeOf(outcome)}.`);
    return unitsOf(outcome.walletBalance ?? '');
  }

  async confirm(what: string, request: Request): Promise<Extract<Outcome, { outcome: 'confirmed' }>> {
    const outcome = await this.send(request);
    if (outcome.outcome !== 'confirmed') throw new Finding(`The wallet did not accept ${what}: ${causeOf(outcome)}.`);
    return outcome;
  }

  /** What `act` did to the balance, by the wallet's own balance call. */
  async changeBy(act: () => Promise<unknown>): Promise<bigint> {
    const before = await this.balance();
    await act();
    return (await this.balance()) - before;
  }

  /** Ends every round, and makes up any difference with one more, since a faulty wallet's rollback may not. */
  async restore(balance: bigint): Promise<void> {
    for (const bet of [...this.#open.values()]) await this.send(this.rollback(bet));
    this.#open.clear();
    const shortfall = balance - (await this.balance());
    if (shortfall === 0n) return;
    const stake = shortfall < 0n ? -shortfall : this.stake;
    const bet = this.bet(stake);
    await this.confirm('the bet that was to put the balance back', bet);
    await this.confirm('the win that was to put the balance back', this.win(bet, stake + shortfall));
  }
}

const textOf = (amount: bigint) => formatAmount(amount, MAX_DECIMALS);
