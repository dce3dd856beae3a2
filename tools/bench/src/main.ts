import {
  answersOk,
  Children,
  exitOnBadArguments,
  freePort,
  LOOPBACK,
  ROOT,
  startCluster,
  supervising,
  wholeNumber,
} from '@croupier/cluster';
import { Command } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type LoadResult, quantile, runLoad } from './load.js';
import { watchMemory } from './memory.js';

const { players, seconds, runs, json } = new Command('npm run bench --')
  .description('Measure the cluster beside a one-transaction-a-bet baseline, on the same PostgreSQL')
  .option('--players <number>', 'players betting at once', wholeNumber(1, 10_000), 512)
  .option('--seconds <number>', 'measured time in each run', wholeNumber(1, 300), 15)
  .option('--runs <number>', 'alternating runs of each; the median is reported', wholeNumber(1, 9), 3)
  .option('--json', 'print the figures as JSON')
  .exitOverride(exitOnBadArguments)
  .parse()
  .opts<{ players: number; seconds: number; runs: number; json?: true }>();

const children = new Children((name) => console.error(`${name} died during the benchmark: the figures are void`));
const folder = mkdtempSync(join(tmpdir(), 'croupier-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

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

await supervising(children, async () => {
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
  await children.stop();

  const [baseline, cluster] = [medianOf(results.baseline), medianOf(results.cluster)];
  const ratioOf = (key: keyof LoadResult) => Number((cluster[key] / baseline[key]).toFixed(2));
  const ratio = { roundsPerSecond: ratioOf('roundsPerSecond'), p50Ms: ratioOf('p50Ms'), p99Ms: ratioOf('p99Ms') };
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
  if (json) {
    console.log(JSON.stringify({ machine, players, seconds, runs, baseline, cluster, ratio, peakMemoryMiB }));
  } else {
    console.log(`${players} players, median of ${runs} runs of ${seconds} s, on ${machine}`);
    console.table({ baseline, cluster, 'cluster / baseline': ratio });
    console.table({ 'peak memory, MiB': peakMemoryMiB });
  }
});
