import { cashStakeOf, type Round } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';

export type Outcome = Pick<Round, 'id' | 'currency' | 'totalStake' | 'payout' | 'freeRoundsId'>;

interface Account {
  readonly decimals: number;
  readonly available: bigint;
  /** The net position at first, and after each round since. */
  readonly nets: readonly bigint[];
}

const MAX_NETS_KEPT = 301;

/** The house funds a free round's stake. */
export const ownStakeOf = ({ totalStake, freeRoundsId }: Pick<Outcome, 'totalStake' | 'freeRoundsId'>) =>
  cashStakeOf({ amount: totalStake, freeRoundsId });

const gainOf = (round: Outcome) => unitsOf(round.payout ?? '0') - unitsOf(ownStakeOf(round));

/**
 * The money that a player is shown: the server's latest balance, less the payouts of rounds that are still being
 * played out on a board. So the balance tells no result early, and a slow animation cannot put back an old one.
 */
export class Purse {
  constructor(
    private readonly accounts: ReadonlyMap<string, Account> = new Map(),
    private readonly unseen: readonly (Outcome & { withheld: bigint })[] = [],
  ) {}

  get currencies(): string[] {
    return [...this.accounts.keys()];
  }

  get hasUnseen(): boolean {
    return this.unseen.length > 0;
  }

  balance(currency: string): string {
    const { available, decimals } = this.#account(currency);
    const unseen = this.unseen.filter((round) => round.currency === currency);
    const shown = unseen.reduce((rest, { withheld }) => rest - withheld, available);
    // A later bet may have spent a payout that is not yet shown.
    return formatAmount(shown < 0n ? 0n : shown, decimals);
  }

  /** Payouts less stakes, over the rounds that have been seen to end. */
  net(currency: string): string {
    const { nets, decimals } = this.#account(currency);
    return formatAmount(nets.at(-1) ?? 0n, decimals);
  }

  /** The net position before and after each of the latest rounds. It is empty until a round has ended. */
  course(currency: string): string[] {
    const { nets, decimals } = this.#account(currency);
    return nets.length > 1 ? nets.map((net) => formatAmount(net, decimals)) : [];
  }

  withBalance(currency: string, available: string): Purse {
    const account = { ...this.#account(currency), decimals: decimalsOf(available), available: unitsOf(available) };
    return new Purse(new Map(this.accounts).set(currency, account), this.unseen);
  }

  withholding(round: Outcome, withheld = unitsOf(round.payout ?? '0')): Purse {
    const isKnown = this.unseen.some(({ id }) => id === round.id);
    return round.payout === null || isKnown ? this : new Purse(this.accounts, [...this.unseen, { ...round, withheld }]);
  }

  /**
   * Takes `after` as the server's balances once a round has ended, but shows only that `staked` has gone. A casino's own
   * wallet may round a payout, or hold back a free round's, so taking the payout off its balance would hint at the result.
   */
  endingIn(after: Purse, round: Outcome, staked: bigint): Purse {
    const change = after.#account(round.currency).available - this.#account(round.currency).available;
    return after.withholding(round, change + staked);
  }

  releasing(id: string): Purse {
    const round = this.unseen.find((other) => other.id === id);
    if (!round) return this;
    const account = this.#account(round.currency);
    const nets = [...account.nets, (account.nets.at(-1) ?? 0n) + gainOf(round)].slice(-MAX_NETS_KEPT);
    return new Purse(
      new Map(this.accounts).set(round.currency, { ...account, nets }),
      this.unseen.filter((other) => other !== round),
    );
  }

  #account(currency: string): Account {
    return this.accounts.get(currency) ?? { decimals: 0, available: 0n, nets: [0n] };
  }
}
