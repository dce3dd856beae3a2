import { z } from 'zod';
import { Count } from '../fields.js';
import { cloudEvent } from './envelope.js';
import { RoundEvent } from './round.js';
import { SeedEvent } from './seeds.js';
import { WalletEvent } from './wallet.js';

/** The last line of an export. Without it, a file that was cut between two lines would look whole. */
export const ExportCompleted = cloudEvent('gateway', 'croupier.export.completed.v1', z.object({ events: Count }));
export type ExportCompleted = z.infer<typeof ExportCompleted>;

/** Any line of an export. */
export const LogEvent = z.discriminatedUnion('type', [
  ...WalletEvent.options,
  ...SeedEvent.options,
  ...RoundEvent.options,
  ExportCompleted,
]);
export type LogEvent = z.infer<typeof LogEvent>;
