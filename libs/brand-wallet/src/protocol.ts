import type { ProblemCode } from '@croupier/contracts';
import type { Request, WalletAccount } from './link.js';

export interface Message {
  /** Under the wallet's URL. */
  readonly path: string;
  readonly body: string;
}

export type Question = Request | (WalletAccount & { readonly kind: 'balance' });

/** The wallet's JSON, with each number as the text that it was written in. */
export type Fields = Readonly<Partial<Record<string, unknown>>>;

/** What an answer means. Of the wallet's own text, `cause` has only a code that has been checked. */
export type Reading =
  | { readonly outcome: 'confirmed'; readonly id?: unknown; readonly balance: string | undefined }
  | { readonly outcome: 'refused'; readonly code: ProblemCode; readonly cause: string }
  | { readonly outcome: 'unknown'; readonly cause: string; readonly isFinal?: true };

/** All that one protocol has of its own. */
export interface Protocol {
  readonly decimals: number;
  readonly totalsFreeRounds: boolean;
  /** In lower case. It is the same in both directions. */
  readonly signatureHeader: string;
  /** Throws if the secret is not one that this protocol can sign with. */
  signerOf(secret: string): (body: Buffer) => string | Promise<string>;
  /** An amount has no more decimals than the wallet. Undefined if the protocol cannot say it. */
  write(question: Question): Message | undefined;
  /** Undefined if this is no answer that the protocol has. */
  read(question: Question, status: number, answer: Fields): Reading | undefined;
}

/** Both protocols want a game even for a balance, which can be asked for before the player has chosen one. */
export const ANY_GAME = 'dice';

export const fieldsIn = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};

export const matching = (value: unknown, pattern: RegExp) =>
  typeof value === 'string' && pattern.test(value) ? value : undefined;
