/** What the `text` of a signed bet, move or answer says. */
import { z } from 'zod';
import { PublicKey, Signed } from '../events/signed.js';
import { Terms } from '../events/wallet.js';
import { Amount, AmountInput, ClientSeed, Count, GameAction, Hash, Id, IdempotencyKey } from '../fields.js';
import { ProblemCode } from '../problems.js';
import { Round } from './responses.js';

/** The hash stands for the settings, which hold the whole of an operator's slot. */
const SignedTerms = Terms.extend({ settings: Hash });

const NamedSeeds = z.strictObject({ serverSeedHash: Hash, clientSeed: ClientSeed, nonce: Count });
export type NamedSeeds = z.infer<typeof NamedSeeds>;

/** `maxPayout` is the currency's cap, as the game is listed. A bet at a table names no seeds. */
export const BetStatement = z.strictObject({
  type: z.literal('croupier.bet.v1'),
  key: PublicKey,
  idempotencyKey: IdempotencyKey,
  ...SignedTerms.shape,
  amount: AmountInput,
  seeds: NamedSeeds.optional(),
  freeRoundsId: Id.optional(),
});
export type BetStatement = z.infer<typeof BetStatement>;

export const MoveStatement = z.strictObject({
  type: z.literal('croupier.move.v1'),
  key: PublicKey,
  roundId: Id,
  step: Count,
  action: GameAction,
});
export type MoveStatement = z.infer<typeof MoveStatement>;

/** A round without what follows from its seeds and moves. It has a `state` only while it is open. */
export const RoundSummary = z.object({
  ...Round.pick({ id: true, status: true, serverSeedHash: true, clientSeed: true, nonce: true }).shape,
  ...SignedTerms.shape,
  ...Round.pick({ moves: true, state: true, payout: true, freeRoundsId: true }).shape,
  balance: Amount,
  ownWallet: z
    .literal(true)
    .optional()
    .describe("The balance is that in the brand's own wallet, which the log does not have"),
});
export type RoundSummary = z.infer<typeof RoundSummary>;

/** `request` is the signature of the bet or move. It got either the round or the refusal. */
export const AnswerStatement = z.object({
  type: z.literal('croupier.answer.v1'),
  key: PublicKey,
  request: Signed.shape.signature,
  round: RoundSummary.optional(),
  refusal: ProblemCode.optional(),
});
export type AnswerStatement = z.infer<typeof AnswerStatement>;
