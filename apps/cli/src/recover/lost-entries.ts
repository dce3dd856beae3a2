import { LedgerEntry } from '@croupier/contracts';
import { type KafkaLeftovers, LEDGER } from '@croupier/messaging';
import { UsageError } from '@croupier/platform';
import type { WalletRecovery } from '@croupier/wallet';
import { existsSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { requireReplaceable, writeWhole } from '../whole-file.js';

/** Kafka's times are by the publisher's clock, which need not agree with that of the last writer. */
const CLOCK_MARGIN_MS = 3_600_000;

/** Once the topic has been emptied, the file of an earlier run is the only record of the lost entries. */
export async function requireNewFile(file: string | undefined): Promise<string> {
  if (file === undefined) {
    throw new UsageError(
      '--lost must name a file: the ledger topic is emptied, and may be the only record of lost payments',
    );
  }
  if (existsSync(file)) throw new UsageError(`--lost: ${file} exists. Keep it, and name a new file`);
  await requireReplaceable('--lost', file);
  return file;
}

/** Writes what the ledger topic has and the restored wallet lacks, as JSON Lines, and counts the lines. */
export async function saveLostEntries(kafka: KafkaLeftovers, wallet: WalletRecovery, file: string): Promise<number> {
  const since = new Date(Math.max(0, ((await wallet.lastWriteAt())?.getTime() ?? 0) - CLOCK_MARGIN_MS));
  const lines = new PassThrough();
  const write = (text: string) => new Promise((done) => lines.write(text, done));
  let count = 0;
  const reading = kafka.read(LEDGER, since, async (values) => {
    const lost = await wallet.notInLedger(values.flatMap(entryIn));
    await write(lost.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
    count += lost.length;
  });
  reading.then(
    () => lines.end(),
    (error: Error) => lines.destroy(error),
  );
  await writeWhole(file, {}, () => lines);
  return count;
}

/** What is no ledger entry did not come from the wallet, and records no money. */
function entryIn(value: string): LedgerEntry[] {
  try {
    return [LedgerEntry.parse(JSON.parse(value))];
  } catch {
    return [];
  }
}
