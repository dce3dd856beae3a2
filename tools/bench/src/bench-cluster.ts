import { type Children, type Cluster, CROUPIER, freePort, run, startCluster } from '@croupier/cluster';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const POLL_MS = 50;
const MAX_WAIT_MS = 300_000;

export type BenchCluster = Cluster & { readonly port: number };

export async function startBenchCluster(
  children: Children,
  folder: string,
  replicas = 1,
  shards = 1,
): Promise<BenchCluster> {
  const port = await freePort();
  return { port, ...(await startCluster(children, { port, folder, replicas, shards, environment: process.env })) };
}

/** With the operator's key. */
export async function readFrom<Answer>({ urls, operatorKey }: Cluster, path: string): Promise<Answer> {
  const headers = { authorization: `Bearer ${operatorKey}` };
  return (await (await fetch(`${urls[0]}/v1/${path}`, { headers })).json()) as Answer;
}

export async function openCrash({ databaseUrl }: Cluster, folder: string): Promise<void> {
  const chain = (...args: string[]) =>
    run(process.execPath, [CROUPIER, 'chain', ...args, '--data-dir', folder], { env: { DATABASE_URL: databaseUrl } });
  await chain('create', '--game', 'crash', '--links', '1000', '--salt-source', 'the benchmark');
  await chain('salt', '--salt', 'not independent');
}

export async function withClient<Result>(url: string, work: (client: pg.Client) => Promise<Result>): Promise<Result> {
  const client = new pg.Client(url);
  await client.connect();
  return work(client).finally(() => client.end());
}

export async function numberFrom(client: pg.Client, text: string): Promise<number> {
  return Number((await client.query<unknown[]>({ text, rowMode: 'array' })).rows[0]?.[0]);
}

/** Gives the seconds until the query's answer was true. */
export async function secondsUntil(client: pg.Client, text: string): Promise<number> {
  const startedAt = performance.now();
  while (!(await numberFrom(client, text))) {
    if (performance.now() - startedAt > MAX_WAIT_MS) throw new Error(`it never came true: ${text}`);
    await sleep(POLL_MS);
  }
  return (performance.now() - startedAt) / 1_000;
}

const LAST_OF_WALLET = '(SELECT coalesce(max(position), 0) FROM wallet.events)';
const LOGGED_OF_WALLET = `coalesce((cursors->'wallet'->>'position')::bigint, 0)`;

/** A round's last event is the wallet's. */
export const CAUGHT_UP = {
  signer: `SELECT ${LOGGED_OF_WALLET} >= ${LAST_OF_WALLET} FROM audit.head`,
  replay: `SELECT ${LOGGED_OF_WALLET} >= ${LAST_OF_WALLET} AND live_replay.size >= head.size FROM audit.head, audit.live_replay`,
  publisher: `SELECT min(position) >= ${LAST_OF_WALLET} FROM wallet.published`,
  sums: `SELECT position >= ${LAST_OF_WALLET} FROM wallet.summed`,
};

export const ROUNDS = 'SELECT coalesce(sum(settlements), 0) FROM wallet.accounts';

/** Waits for the work that follows the bets, so that none is left to slow the next run. Gives the signer's delay. */
export function catchUp(databaseUrl: string, publishes = false): Promise<number> {
  return withClient(databaseUrl, async (client) => {
    const seconds = await secondsUntil(client, CAUGHT_UP.signer);
    await secondsUntil(client, CAUGHT_UP.replay);
    if (publishes) await secondsUntil(client, CAUGHT_UP.publisher);
    return seconds;
  });
}
