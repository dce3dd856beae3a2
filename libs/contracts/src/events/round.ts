/** game-engine keeps one stream for each round. */
import { z } from 'zod';
import { Amount, ClientSeed, Count, ExactFraction, GameAction, GameData, Hash, Multiplier, Note } from '../fields.js';
import { PlayerKey } from '../players.js';
import { Problem } from '../problems.js';
import { cloudEvent } from './envelope.js';
import { Signed } from './signed.js';
import { ByteCount, Outcome, Terms } from './wallet.js';

export const MAX_IDLE_SECONDS = 365 * 86_400;

export const EndReason = z.enum(['completed', 'capped', 'idle']);

export const RoundStarted = cloudEvent(
  'game-engine',
  'croupier.round.started.v1',
  z.object({
    playerId: PlayerKey,
    ...Terms.shape,
    serverSeedHash: Hash,
    clientSeed: ClientSeed,
    nonce: Count,
    idleSeconds: z.int().min(1).max(MAX_IDLE_SECONDS),
  }),
);
export type RoundStarted = z.infer<typeof RoundStarted>;

const Attempt = z.object({ step: Count, action: GameAction });
const Taken = Attempt.extend({ by: z.enum(['player', 'autobet', 'idle']) });

/** A step that has been used. With a `problem`, the wallet refused its action, and the game did not move. */
export const Step = Taken.extend({ problem: Problem.optional() });
export type Step = z.infer<typeof Step>;

/** The move as its player signed it. It stands in the first event of its step. */
const signed = Signed.optional();

export const ActionTaken = cloudEvent('game-engine', 'croupier.action.taken.v1', Taken.extend({ signed }));

/** The action needs more stake. Nothing else can happen to the round until it is taken or refused. */
export const StakeRequested = cloudEvent(
  'game-engine',
  'croupier.stake.requested.v1',
  Attempt.extend({ amount: Amount, signed }),
);
export type StakeRequested = z.infer<typeof StakeRequested>;

export const ActionRefused = cloudEvent(
  'game-engine',
  'croupier.action.refused.v1',
  Attempt.extend({ problem: Problem }),
);

/** The draw outran the round's bytes, and the engine now has this many. */
export const BytesReceived = cloudEvent('game-engine', 'croupier.bytes.received.v1', z.object({ length: ByteCount }));

/** The round's draw may no longer be secret, so the house does not wait for its player: the idle rule ends it now. */
export const RoundInterrupted = cloudEvent('game-engine', 'croupier.round.interrupted.v1', z.object({ reason: Note }));

export const RoundEnded = cloudEvent(
  'game-engine',
  'croupier.round.ended.v1',
  z.object({
    outcome: Outcome,
    reason: EndReason,
    /** The start of the round's byte stream, in hex: all that the draw used. */
    bytes: z.string().regex(/^([0-9a-f]{2})+$/),
    draw: GameData,
    /** `multiplier` is for reading. `fraction` is what pays, up to the cap. */
    multiplier: Multiplier,
    fraction: ExactFraction,
    payout: Amount,
    capped: z.boolean(),
  }),
);
export type RoundEnded = z.infer<typeof RoundEnded>;

export const RoundEvent = z.discriminatedUnion('type', [
  RoundStarted,
  ActionTaken,
  StakeRequested,
  ActionRefused,
  BytesReceived,
  RoundInterrupted,
  RoundEnded,
]);
export type RoundEvent = z.infer<typeof RoundEvent>;
