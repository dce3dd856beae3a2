import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROUNDS, withClient } from './bench-cluster.js';

/** What a cluster's settled rounds have left behind, in bytes a round: in each schema, indexes included, and in Kafka. */
export async function bytesPerRound(databaseUrl: string, folder: string): Promise<Record<string, number>> {
  const { rows } = await withClient(databaseUrl, (client) =>
    client.query<{ name: string; bytes: string; rounds: string }>(
      `SELECT schemaname AS name, sum(pg_total_relation_size(relid)) AS bytes, (${ROUNDS}) AS rounds
       FROM pg_stat_user_tables WHERE schemaname IN ('wallet', 'seeds', 'engine', 'audit') GROUP BY 1 ORDER BY 1`,
    ),
  );

  const segments = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /croupier\.[^/]+\/\d+\.log$/.test(path),
  );
  const sizeOf = (topics: RegExp) =>
    segments.filter((path) => topics.test(path)).reduce((total, path) => total + statSync(join(folder, path)).size, 0);
  const sizes: [string, number][] = [
    ...rows.map(({ name, bytes }): [string, number] => [name, Number(bytes)]),
    ['database', rows.reduce((sum, { bytes }) => sum + Number(bytes), 0)],
    ['inboxes', sizeOf(/\.inbox\./)],
    ['public topics', sizeOf(/\.(settlements|ledger)\./)],
    ['reads and replies', sizeOf(/\.(queries|replies)\./)],
  ];
  return Object.fromEntries(sizes.map(([name, bytes]) => [name, Math.round(bytes / Number(rows[0]?.rounds))]));
}
