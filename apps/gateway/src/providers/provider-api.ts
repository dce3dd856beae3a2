import { LaunchRequest, PageUrl, type Problem, type StoredBrand, type WalletSettings } from '@croupier/contracts';
import { z } from 'zod';
import type { StaffCaller } from '../auth/caller.js';
import type { Site } from '../http/public-url.service.js';

/** A call whose signature has been checked. It can do what its brand's operator key could. */
export interface OperatorCall {
  readonly brand: StoredBrand;
  readonly wallet: WalletSettings;
  readonly caller: StaffCaller;
  readonly body: unknown;
  readonly site: Site;
}

export interface ErrorAnswer {
  readonly status: number;
  readonly body: object;
}

/** The routes that one protocol expects of a game's provider. */
export interface ProviderApi {
  /** The field in which each call names its operator. */
  readonly operatorField: string;
  /** By path. All are POSTs. */
  readonly routes: Readonly<Record<string, (call: OperatorCall) => Promise<object> | object>>;
  /** `code` is that of a `CodedRefusal`. */
  errorAnswer(problem: Problem, code?: string): ErrorAnswer;
}

/** A refusal that has a code of its own in the protocol. */
export class CodedRefusal extends Error {
  constructor(
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }
}

/** Platforms write a field that they have no value for as null, or as an empty string. */
export const orNothing = <Value>(schema: z.ZodType<Value>) =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional());

/** They also differ on whether an id is a string or an integer. */
export const orInteger = <Value>(schema: z.ZodType<Value>) =>
  z.preprocess((value) => (Number.isSafeInteger(value) ? String(value) : value), schema);

export const OptionalUrl = orNothing(PageUrl);

/** A game opens in English rather than not at all. */
export const Language = LaunchRequest.shape.language.catch(undefined);

/** Any text, so that a game which is not on offer gets its protocol's code for that. */
export const GameCode = z.string().min(1).max(255);
export const CurrencyName = z.string().min(1).max(32);
