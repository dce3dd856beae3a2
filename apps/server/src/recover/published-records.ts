import { BrandId, DEFAULT_BRAND, FIRST_SHARD, playerKey, Rollback, Settlement } from '@croupier/contracts';
import type { KafkaRecovery, Topic } from '@croupier/messaging';
import type { WalletRecovery } from '@croupier/wallet';
import type { RecoveryServices } from './recovery-services.js';

/** Kafka's times are by the broker's or the publisher's clock, which need not agree with that of the last writer. */
const CLOCK_MARGIN_MS = 3_600_000;

/** A record from before there were brands has none. */
const brand = BrandId.optional();

/** What the records of both feeds have. */
const FeedRecord = Settlement.pick({ id: true, playerId: true, currency: true, sequence: true })
  .extend({ brand })
  .loose();
const PublishedRollback = Rollback.extend({ brand });
type PublishedRollback = ReturnType<typeof PublishedRollback.parse>;
export type FeedRecord = ReturnType<typeof FeedRecord.parse>;

const keyOf = ({ brand = DEFAULT_BRAND, playerId }: PublishedRollback | FeedRecord) => playerKey({ brand, playerId });
export const accountOf = (record: PublishedRollback | FeedRecord) => `${record.currency} ${keyOf(record)}`;

export interface Published {
  readonly record: FeedRecord;
  /** Where its event is, if a restored wallet has it. */
  readonly kept?: { readonly wallet: WalletRecovery; readonly position: number };
}

/**
 * Hands over the restored shards' records on the topic from the time of the backup on, but for those that a rollback has
 * already undone.
 */
export async function readPublished(
  kafka: KafkaRecovery,
  services: RecoveryServices,
  topic: Topic,
  take: (published: Published[]) => void | Promise<void>,
): Promise<void> {
  const wallets = services.restored.map(({ wallet }) => wallet);
  const lastWrites = await Promise.all(wallets.map(async (wallet) => (await wallet.beforeLastWrite())?.getTime() ?? 0));
  const since = new Date(Math.max(0, Math.min(...lastWrites) - CLOCK_MARGIN_MS));
  /** For each account, the `keptSequence` of the rollbacks that the second reading has yet to reach. */
  const ahead = new Map<string, number[]>();
  await kafka.read(topic, since, (values) => {
    for (const { rollback } of values.map(parse)) {
      if (rollback) ahead.set(accountOf(rollback), [...(ahead.get(accountOf(rollback)) ?? []), rollback.keptSequence]);
    }
    return Promise.resolve();
  });
  await kafka.read(topic, since, async (values) => {
    const standing = values.map(parse).flatMap(({ rollback, record }) => {
      if (rollback) ahead.get(accountOf(rollback))?.shift();
      return record && (ahead.get(accountOf(record)) ?? []).every((kept) => record.sequence <= kept) ? record : [];
    });
    const [own, kept] = [await ofRestoredShards(standing, services), new Map<string, Published['kept']>()];
    for (const wallet of wallets) {
      for (const [id, position] of await wallet.positionsOf(own.map(({ id }) => id)))
        kept.set(id, { wallet, position });
    }
    await take(own.map((record) => ({ record, kept: kept.get(record.id) })));
  });
}

/** All shards write to the same topics, and only the first knows of a player who was placed in the lost time. */
async function ofRestoredShards(records: FeedRecord[], { restored, running }: RecoveryServices): Promise<FeedRecord[]> {
  const first = [...restored, ...running].find(({ stores }) => stores.shard === FIRST_SHARD);
  if (!first || running.length === 0) return records;
  const homes = await first.wallet.shardsOf([...new Set(records.map(keyOf))]);
  return records.filter((record) =>
    restored.some(({ stores }) => stores.shard === (homes.get(keyOf(record)) ?? FIRST_SHARD)),
  );
}

/** What is neither did not come from the wallet, and records no money. */
function parse(value: string): { rollback?: PublishedRollback; record?: FeedRecord } {
  try {
    const json: unknown = JSON.parse(value);
    const { data: record } = FeedRecord.safeParse(json);
    return record ? { record } : { rollback: PublishedRollback.safeParse(json).data };
  } catch {
    return {};
  }
}
