/** seed-service keeps one stream for each player. */
import { z } from 'zod';
import { ClientSeed, Count, Hash, Id } from '../fields.js';
import { cloudEvent } from './envelope.js';

export const ChosenBy = z.enum(['player', 'house']);

export const SeedCommitted = cloudEvent(
  'seed-service',
  'croupier.seed.committed.v1',
  z.object({ serverSeedHash: Hash }),
);

export const PairActivated = cloudEvent(
  'seed-service',
  'croupier.pair.activated.v1',
  z.object({ serverSeedHash: Hash, clientSeed: ClientSeed, clientSeedBy: ChosenBy }),
);

export const NonceDrawn = cloudEvent(
  'seed-service',
  'croupier.nonce.drawn.v1',
  z.object({ roundId: Id, serverSeedHash: Hash, nonce: Count }),
);
export type NonceDrawn = z.infer<typeof NonceDrawn>;

export const SeedRevealed = cloudEvent(
  'seed-service',
  'croupier.seed.revealed.v1',
  z.object({ serverSeedHash: Hash, serverSeed: z.string().max(128), rounds: Count }),
);
export type SeedRevealed = z.infer<typeof SeedRevealed>;

/** Kept so that a refused rotation, delivered again after the round has ended, does not surprise the player. */
export const RotationRefused = cloudEvent(
  'seed-service',
  'croupier.rotation.refused.v1',
  z.object({ attemptId: Id, serverSeedHash: Hash }),
);

export const SeedEvent = z.discriminatedUnion('type', [
  SeedCommitted,
  PairActivated,
  NonceDrawn,
  SeedRevealed,
  RotationRefused,
]);
export type SeedEvent = z.infer<typeof SeedEvent>;
