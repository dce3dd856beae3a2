import { DEFAULT_BRAND, type Rollback } from '@croupier/contracts';
import { requireReplaceable, writeWhole } from '@croupier/disk/whole-file';
import { UsageError } from '@croupier/errors';
import { type Bus, inBatches, type KafkaRecovery, LEDGER, SETTLEMENTS, type Topic } from '@croupier/messaging';
import { clock } from '@croupier/time';
import { rollbackMessage, type WalletRecovery } from '@croupier/wallet';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { accountOf, type FeedRecord, type Published, readPublished } from './published-records.js';
import type { RecoveryServices } from './recovery-services.js';

/** A later run passes over the entries that an earlier one has rolled back, so each run's file must be kept. */
export async function requireNewFile(file: string | undefined): Promise<string> {
  if (file === undefined) {
    throw new UsageError('--lost must name a file, for the payments that the ledger topic has and the wallet has lost');
  }
  if (existsSync(file)) throw new UsageError(`--lost: ${file} exists. Keep it, and name a new file`);
  await requireReplaceable('--lost', file);
  return file;
}

/**
 * Saves the lost ledger entries to `file` as JSON Lines, and then tells each topic's readers which of its records are
 * undone. Gives the number of lines.
 */
export async function rollBackFeeds(
  { kafka, bus, services }: { kafka: KafkaRecovery; bus: Bus; services: RecoveryServices },
  { file, reason }: { file: string; reason: string },
): Promise<number> {
  const [ledger, settlements] = [new Rollbacks(LEDGER, reason), new Rollbacks(SETTLEMENTS, reason)];
  const lines = new PassThrough();
  let count = 0;
  const reading = readPublished(kafka, services, LEDGER, async (published) => {
    ledger.add(published);
    const lost = published.flatMap(({ record, kept }) => (kept ? [] : record));
    count += lost.length;
    await new Promise((done) => lines.write(lost.map((entry) => `${JSON.stringify(entry)}\n`).join(''), done));
  });
  reading.then(
    () => lines.end(),
    (error: Error) => lines.destroy(error),
  );
  await writeWhole(file, {}, () => lines);
  await readPublished(kafka, services, SETTLEMENTS, (published) => settlements.add(published));
  for (const [wallet, position] of [...ledger.firstRetracted, ...settlements.firstRetracted])
    await wallet.publishAgainFrom(position);
  for (const batch of inBatches([...ledger.messages, ...settlements.messages])) await bus.publish(batch);
  return count;
}

/** One for each account that has lost records of a topic. */
class Rollbacks {
  /** If the services ran on after the restore, a rollback takes back sound records too. They start at these positions. */
  readonly firstRetracted = new Map<WalletRecovery, number>();
  readonly #byAccount = new Map<string, Rollback>();

  constructor(
    private readonly topic: Topic,
    private readonly reason: string,
  ) {}

  get messages() {
    return [...this.#byAccount.values()].map((rollback) => rollbackMessage(this.topic, rollback));
  }

  add(published: readonly Published[]): void {
    for (const { record, kept } of published) {
      const before = this.#byAccount.get(accountOf(record));
      if (!kept) this.#byAccount.set(accountOf(record), this.#undoing(record, before));
      else if (before && record.sequence > before.keptSequence)
        this.firstRetracted.set(kept.wallet, Math.min(this.firstRetracted.get(kept.wallet) ?? Infinity, kept.position));
    }
  }

  #undoing({ brand = DEFAULT_BRAND, playerId, currency, sequence }: FeedRecord, before?: Rollback): Rollback {
    const keptSequence = Math.min(before?.keptSequence ?? Infinity, sequence - 1);
    const lastSequence = Math.max(before?.lastSequence ?? 0, sequence);
    const { id = randomUUID(), time = clock.now() } = before ?? {};
    return { id, brand, playerId, currency, keptSequence, lastSequence, reason: this.reason, time };
  }
}
