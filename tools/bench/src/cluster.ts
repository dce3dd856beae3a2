import { answersOk, type Children, freePort, LOOPBACK, ROOT, startCluster, wholeNumber } from '@croupier/cluster';
import { Command } from 'commander';
import { join } from 'node:path';
import { type LoadResult, quantile, runLoad } from './load.js';
import { MACHINE } from './machine.js';
import { watchMemory } from './memory.js';
import { withScratch } from './scratch.js';
import { bytesPerRound } from './storage.js';

interface Options {
  players: number;
  seconds: number;
  runs: number;
  json?: true;
}

export const clusterCommand = new Command('cluster')
  .description('measure the cluster beside a one-transaction-a-bet baseline, on the same PostgreSQL')
  .option('--players <number>', 'players betting at once', wholeNumber(1, 10_000), 512)
  .option('--seconds <number>', 'measured time in each run', wholeNumber(1, 300), 15)
  .option('--runs <number>', 'alternating runs of each; the median is reported', wholeNumber(1, 9), 3)
  .option('--json', 'print the figures as JSON')
  .action((options: Options) => withScratch((children, folder) => compare(children, folder, options)));

function medianOf(results: LoadResult[]): LoadResult {
  const median = (key: keyof LoadResult) =>
    quantile(
      results.map((result) => result[key]),
      0.5,
    );
  return {
    roundsPerSecond: Math.round(median('roundsPerSecond')),
    p50Ms: Number(median('p50Ms').toFixed(1)),
    p99Ms: Number(median('p99Ms').toFixed(1)),
    unsettled: results.reduce((sum, { unsettled }) => sum + unsettled, 0),
  };
}

async function compare(children: Children, folder: string, { players, seconds, runs, json }: Options): Promise<void> {
  const ports = { baseline: await freePort(), cluster: await freePort() };
  const plan = { port: ports.cluster, folder, replicas: 1, environment: process.env };
  const { operatorKey, databaseUrl } = await startCluster(children, plan);
  await children.start({
    name: 'baseline',
    command: process.execPath,
    args: [join(ROOT, 'tools/bench/dist/baseline.js'), String(ports.baseline)],
    options: { env: { DATABASE_URL: databaseUrl } },
    logFile: join(folder, 'baseline.log'),
    isReady: () => answersOk(`http://${LOOPBACK}:${ports.baseline}`),
  });

  // PostgreSQL is many processes that share their memory, and serves both sides.
  const stopWatching = watchMemory(Object.fromEntries(Object.entries(children.pids).filter(([n]) => n !== 'postgres')));
  const results = { baseline: [] as LoadResult[], cluster: [] as LoadResult[] };
  for (let run = 1; run <= runs; run++) {
    for (const side of ['baseline', 'cluster'] as const) {
      const result = await runLoad({ port: ports[side], operatorKey, players, seconds });
      console.error(`run ${run} of ${runs}, ${side}: ${Math.round(result.roundsPerSecond)} rounds a second`);
      results[side].push(result);
    }
  }
  const peakMemoryMiB = stopWatching();
  const bytes = await bytesPerRound(databaseUrl, folder);
  await children.stop();

  const [baseline, cluster] = [medianOf(results.baseline), medianOf(results.cluster)];
  const ratioOf = (key: keyof LoadResult) => Number((cluster[key] / baseline[key]).toFixed(2));
  const ratio = { roundsPerSecond: ratioOf('roundsPerSecond'), p50Ms: ratioOf('p50Ms'), p99Ms: ratioOf('p99Ms') };
  if (json) {
    console.log(
      JSON.stringify({
        machine: MACHINE,
        players,
        seconds,
        runs,
        baseline,
        cluster,
        ratio,
        peakMemoryMiB,
        bytesPerRound: bytes,
      }),
    );
  } else {
    console.log(`${players} players, median of ${runs} runs of ${seconds} s, on ${MACHINE}`);
    console.table({ baseline, cluster, 'cluster / baseline': ratio });
    console.table({ 'peak memory, MiB': peakMemoryMiB });
    console.table({ 'bytes a round': bytes });
  }
}
