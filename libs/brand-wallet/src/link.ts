import type { Problem } from '@croupier/contracts';

/** All that the rest of Croupier knows of a brand's own wallet. Amounts are in canonical text, with our decimals. */

export interface WalletAccount {
  /** The brand's own id for the player. */
  readonly playerId: string;
  readonly currency: string;
  /** The session's name in the wallet, if the operator gave one. */
  readonly token?: string;
  readonly game?: string;
}

interface Call extends WalletAccount {
  /** The same in every attempt. */
  readonly id: string;
  readonly amount: string;
}

interface OfRound extends Call {
  readonly roundId: string;
  readonly game: string;
  /** For a free round: the operator's name for its grant. */
  readonly freeRounds?: string;
}

export type Request =
  | (OfRound & { readonly kind: 'debit' })
  /** It ends the round. With an amount of zero it does nothing else. `debitId` is that of the opening stake. */
  | (OfRound & { readonly kind: 'credit'; readonly debitId: string })
  | (OfRound & { readonly kind: 'rollback'; readonly debitId: string; readonly endsRound: boolean })
  /** All that a grant has won, for a protocol that `totalsFreeRounds`. */
  | (Call & { readonly kind: 'free-total'; readonly freeRounds: string });

export type Outcome =
  /** The balance is rounded down to the amount's decimals, and is never under zero. */
  | { readonly outcome: 'confirmed'; readonly walletId?: string; readonly walletBalance?: string }
  /** The wallet said no, and is known to have changed nothing. */
  | { readonly outcome: 'refused'; readonly problem: Problem }
  /** It may have been applied. With `isFinal`, the wallet answered, and another attempt would get the same answer. */
  | { readonly outcome: 'unknown'; readonly cause: string; readonly isFinal?: true };

/** One brand's wallet, as one process reaches it. Its calls are bounded in number, time and size, and none throws. */
export interface WalletLink {
  /** Free rounds make no call of their own, and their grant's total is paid once. */
  readonly totalsFreeRounds: boolean;
  /** How many decimals of this currency the wallet can be sent. */
  decimalsOf(currency: string): number;
  /** False while the wallet is down or its queue is full. While it is down, true about once a second, for a trial. */
  admit(): boolean;
  /** One attempt, which waits for its turn. A debit that has waited as long as an attempt may take is refused unsent. */
  send(request: Request): Promise<Outcome>;
  /** A confirmed outcome always has the balance, with this many decimals. */
  balance(account: WalletAccount, decimals: number): Promise<Outcome>;
  close(): Promise<void>;
}
