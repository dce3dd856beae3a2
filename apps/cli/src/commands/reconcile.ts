import { FIRST_SHARD } from '@croupier/contracts';
import type { NoteKey } from '@croupier/fairness';
import { readKey } from '@croupier/input-files/pins';
import {
  againstEvents,
  againstLog,
  choiceOf,
  type Differences,
  readSettings,
  rebuildTables,
  type ShardStores,
  withStores,
} from '@croupier/server';
import { EXIT, inert, print, printJson } from '@croupier/terminal';

export interface ReconcileOptions {
  dataDir?: string;
  shard?: number;
  key?: string;
  trustEvents?: true;
  json?: true;
}

type OfShard = Differences & { shard?: number };

export function reconcileAll(options: ReconcileOptions): Promise<void> {
  return onStores(options, async (all, key) => {
    const found = await onEach(all, async (stores) => [
      await againstLog(stores, key),
      ...(await againstEvents(stores)),
    ]);
    await report(found, options);
  });
}

export function rebuildAll(options: ReconcileOptions): Promise<void> {
  return onStores(options, async (all, key) => {
    const ofEvents = options.trustEvents ? [] : await onEach(all, async (stores) => [await againstLog(stores, key)]);
    if (ofEvents.some(({ count }) => count > 0)) {
      console.error(
        'Nothing was rebuilt: tables made from these events would only bear them out. Restore the events from a backup.',
      );
      return report(ofEvents, options);
    }
    const rebuilt: Record<string, number> = {};
    for (const tables of await Promise.all(all.map(rebuildTables))) {
      for (const [table, rows] of Object.entries(tables)) rebuilt[table] = (rebuilt[table] ?? 0) + rows;
    }
    await report(await onEach(all, againstEvents), options, rebuilt);
  });
}

/** Side by side. What is found names its shard, unless there is only the first. */
async function onEach(all: ShardStores[], find: (stores: ShardStores) => Promise<Differences[]>): Promise<OfShard[]> {
  const isSharded = all.some(({ shard }) => shard !== FIRST_SHARD);
  const found = all.map(async (stores) =>
    (await find(stores)).map((each) => ({ ...each, shard: isSharded ? stores.shard : undefined })),
  );
  return (await Promise.all(found)).flat();
}

async function report(found: OfShard[], { json }: ReconcileOptions, rebuilt?: Record<string, number>): Promise<void> {
  const differences = found.flatMap(({ listed, shard }) => listed.map((difference) => ({ shard, ...difference })));
  const differenceCount = found.reduce((total, { count }) => total + count, 0);
  const ok = differenceCount === 0;
  process.exitCode = ok ? EXIT.clean : EXIT.checkFailed;
  if (json) return printJson({ ok, rebuilt, differenceCount, differences });
  const lines = [
    ...Object.entries(rebuilt ?? {}).flatMap(([table, rows]) =>
      rows > 0 ? `${table}: ${rows} ${rows === 1 ? 'row' : 'rows'} put right` : [],
    ),
    ...differences.flatMap(({ shard, table, row, fault }) => [
      `${shard ? `shard ${shard}  ` : ''}${table}  ${row}`,
      `  ${fault}`,
    ]),
    ...(differenceCount > differences.length ? [`… and ${differenceCount - differences.length} more`] : []),
    ok
      ? 'OK: every table follows from the events'
      : `FAILED: ${differenceCount} ${differenceCount === 1 ? 'difference' : 'differences'}`,
  ];
  await print(lines.map(inert).join('\n'));
}

async function onStores(
  { dataDir, shard, key }: ReconcileOptions,
  work: (all: ShardStores[], key?: NoteKey) => Promise<void>,
): Promise<void> {
  const noteKey = key === undefined ? undefined : await readKey(key);
  await withStores(readSettings(), choiceOf(dataDir, shard), (all) => work(all, noteKey));
}
