import type { Order, Result } from './books.js';

export type Body = Partial<Record<string, unknown>>;

export interface Answer {
  readonly status: number;
  readonly text: string;
}

/** One protocol, from the casino's side. */
export interface Dialect {
  /** What the brand's `wallet` needs besides its URL. */
  readonly keys: { readonly secret: string } | { readonly privateKey: string; readonly publicKey: string };
  readonly header: string;
  sign(body: Buffer): string;
  isSigned(body: Buffer, signature: string): boolean;
  /** It throws if the request is malformed. */
  orderIn(path: string, body: Body, text: string): Order;
  answer(result: Result, body: Body, order?: Order): Answer;
  fault(body: Body): Answer;
}

export function text(value: unknown): string {
  if (typeof value !== 'string' || value === '') throw new TypeError('a string is missing');
  return value;
}

export function flag(value: unknown): boolean {
  if (typeof value !== 'boolean') throw new TypeError('a boolean is missing');
  return value;
}
