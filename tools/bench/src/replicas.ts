import { type Children, wholeNumber } from '@croupier/cluster';
import { Command } from 'commander';
import { setTimeout as sleep } from 'node:timers/promises';
import { startBenchCluster, withClient } from './bench-cluster.js';
import { runLoad } from './load.js';
import { MACHINE } from './machine.js';
import { withScratch } from './scratch.js';

const REPLICAS = 4;
const SAMPLE_EVERY_MS = 20;
/** For the groups to settle after the last replica has joined. */
const SETTLING_MS = 5_000;

const WAITS = `
  SELECT CASE WHEN wait_event_type = 'Lock' THEN 'waiting for a lock: ' || wait_event ELSE 'not waiting for a lock' END AS doing
  FROM pg_stat_activity WHERE application_name = 'croupier' AND state = 'active' AND query !~ 'audit\\.'`;

interface Options {
  players: number;
  seconds: number;
}

export const replicasCommand = new Command('replicas')
  .description('see how four replicas of each service share the work, and whether they wait for locks')
  .option('--players <number>', 'players betting at once', wholeNumber(REPLICAS, 10_000), 2_048)
  .option('--seconds <number>', 'measured time', wholeNumber(1, 300), 20)
  .action((options: Options) => withScratch((children, folder) => measure(children, folder, options)));

async function measure(children: Children, folder: string, { players, seconds }: Options): Promise<void> {
  const { urls, probes, operatorKey, databaseUrl } = await startBenchCluster(children, folder, REPLICAS);
  await sleep(SETTLING_MS);
  const load = { operatorKey, seconds, players: Math.floor(players / REPLICAS) };
  const loading = Promise.all(urls.map((url) => runLoad({ ...load, port: Number(new URL(url).port) })));
  const sightings: Record<string, number> = {};
  await withClient(databaseUrl, async (client) => {
    const ended = loading.then(() => true);
    while (!(await Promise.race([ended, sleep(SAMPLE_EVERY_MS)]))) {
      for (const { doing } of (await client.query<{ doing: string }>(WAITS)).rows)
        sightings[doing] = (sightings[doing] ?? 0) + 1;
    }
  });

  const shares: Record<string, number[]> = {};
  for (const service of ['wallet', 'seed-service', 'game-engine']) {
    const handled = await Promise.all(urls.map((_, i) => messagesHandled(probes[`${service}-${i + 1}`])));
    const total = handled.reduce((sum, each) => sum + each);
    shares[service] = handled.map((each) => Number(((100 * each) / total).toFixed(1)));
  }
  await children.stop();
  console.log(`${players} players, on ${MACHINE}. Each replica's share of the messages, in per cent:`);
  console.table(shares);
  console.log(`Those services' running statements, sampled every ${SAMPLE_EVERY_MS} ms:`);
  console.table(sightings);
}

async function messagesHandled(url: string | undefined): Promise<number> {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return Number(/^croupier_messages_handled_total\S* (\d+)/m.exec(metrics)?.[1] ?? 0);
}
