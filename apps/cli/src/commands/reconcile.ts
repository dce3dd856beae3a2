import { compareWithLog } from '@croupier/auditor';
import { eventStoreOf } from '@croupier/messaging';
import { claimDataFolder, UsageError, withFileSettings } from '@croupier/platform';
import {
  connectPostgres,
  type Database,
  type Difference,
  openEmbedded,
  rebuild,
  reconcile,
  requireMigrated,
} from '@croupier/storage';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EXIT } from '../exit.js';
import { readKey } from '../pins.js';
import { readSettings } from '../process.js';
import { BACK_ENDS } from '../services.js';
import { inert, print, printJson } from '../terminal.js';

export interface ReconcileOptions {
  dataDir?: string;
  key?: string;
  trustEvents?: true;
  json?: true;
}

interface Differences {
  count: number;
  listed: Difference[];
}

const MAX_LISTED = 100;

export function reconcileAll(options: ReconcileOptions): Promise<void> {
  return withDatabase(options, async (database) => {
    await report([await againstLog(database, options), ...(await againstEvents(database))], options);
  });
}

export function rebuildAll(options: ReconcileOptions): Promise<void> {
  return withDatabase(options, async (database) => {
    const ofEvents = options.trustEvents ? undefined : await againstLog(database, options);
    if (ofEvents?.count) {
      console.error(
        'Nothing was rebuilt: tables made from these events would only bear them out. Restore the events from a backup.',
      );
      return report([ofEvents], options);
    }
    const rebuilt: Record<string, number> = {};
    for (const { schema, projections } of BACK_ENDS) {
      if (projections) Object.assign(rebuilt, await rebuild(database, schema.name, projections));
    }
    await report(await againstEvents(database), options, rebuilt);
  });
}

async function againstLog(database: Database, { key }: ReconcileOptions): Promise<Differences> {
  const stores = BACK_ENDS.flatMap((service) => eventStoreOf(service) ?? []);
  const found: Differences = { count: 0, listed: [] };
  for await (const difference of compareWithLog(database, stores, key === undefined ? undefined : await readKey(key))) {
    if (++found.count <= MAX_LISTED) found.listed.push(difference);
  }
  return found;
}

async function againstEvents(database: Database): Promise<Differences[]> {
  const found: Differences[] = [];
  for (const projection of BACK_ENDS.flatMap(({ projections = [] }) => projections))
    found.push(await reconcile(database, projection));
  return found;
}

async function report(
  found: Differences[],
  { json }: ReconcileOptions,
  rebuilt?: Record<string, number>,
): Promise<void> {
  const differences = found.flatMap(({ listed }) => listed);
  const differenceCount = found.reduce((total, { count }) => total + count, 0);
  const ok = differenceCount === 0;
  process.exitCode = ok ? EXIT.clean : EXIT.checkFailed;
  if (json) return printJson({ ok, rebuilt, differenceCount, differences });
  const lines = [
    ...Object.entries(rebuilt ?? {}).flatMap(([table, rows]) =>
      rows > 0 ? `${table}: ${rows} ${rows === 1 ? 'row' : 'rows'} put right` : [],
    ),
    ...differences.flatMap(({ table, row, fault }) => [`${table}  ${row}`, `  ${fault}`]),
    ...(differenceCount > differences.length ? [`… and ${differenceCount - differences.length} more`] : []),
    ok
      ? 'OK: every table follows from the events'
      : `FAILED: ${differenceCount} ${differenceCount === 1 ? 'difference' : 'differences'}`,
  ];
  await print(lines.map(inert).join('\n'));
}

/** The embedded store takes one process at a time, so its server must be stopped. A real server need not be. */
async function withDatabase(
  { dataDir, key }: ReconcileOptions,
  work: (database: Database) => Promise<void>,
): Promise<void> {
  if (key !== undefined) await readKey(key);
  const settings = readSettings(withFileSettings(process.env));
  const folder = resolve(dataDir ?? '.croupier');
  const isEmbedded = dataDir !== undefined || !settings.has('DATABASE_URL');
  if (isEmbedded && !existsSync(join(folder, 'store'))) {
    throw new UsageError(
      `${folder} has no embedded store: give --data-dir, or set DATABASE_URL and leave --data-dir out`,
    );
  }
  if (isEmbedded) claimDataFolder(folder);
  const database = isEmbedded
    ? await openEmbedded(join(folder, 'store'))
    : connectPostgres(settings.get('DATABASE_URL'), 0);
  try {
    for (const { schema } of BACK_ENDS) await requireMigrated(database, schema);
    await work(database);
  } finally {
    await database.close();
  }
}
