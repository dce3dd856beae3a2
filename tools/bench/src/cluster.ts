import { type Children, wholeNumber } from '@croupier/cluster';
import { Command } from 'commander';
import { resolve } from 'node:path';
import { catchUp, startBenchCluster } from './bench-cluster.js';
import { watchCpu } from './cpu.js';
import { mediansOf, runLoad, runLoadScript } from './load.js';
import { MACHINE } from './machine.js';
import { watchMemory } from './memory.js';
import { startBaseline, startOneProcess } from './rivals.js';
import { withScratch } from './scratch.js';
import { bytesPerRound } from './storage.js';
import { giveTurnTo, type Side } from './turns.js';

interface Options {
  players: number;
  seconds: number;
  runs: number;
  baseline?: string;
  load?: string;
  together?: true;
  json?: true;
}

type Figures = Record<string, number>;

export const clusterCommand = new Command('cluster')
  .description('measure the cluster, and one process, beside a one-transaction-a-bet baseline on the same PostgreSQL')
  .option('--players <number>', 'players betting at once', wholeNumber(1, 10_000), 512)
  .option('--seconds <number>', 'measured time in each run', wholeNumber(1, 300), 15)
  .option('--runs <number>', 'alternating runs of each; the median is reported', wholeNumber(1, 9), 3)
  .option('--baseline <script>', 'another baseline, which takes its port as an argument and DATABASE_URL')
  .option('--load <script>', 'another load, which takes the port, players and seconds, and prints its figures as JSON')
  .option('--together', 'leave the sides that wait their turn running, where they would be frozen')
  .option('--json', 'print the figures as JSON')
  .action((options: Options) => withScratch((children, folder) => compare(children, folder, options)));

async function compare(children: Children, folder: string, options: Options): Promise<void> {
  const { players, seconds, runs, json } = options;
  const cluster = await startBenchCluster(children, folder);
  const clusterParts = Object.keys(children.pids).filter((name) => name !== 'postgres');
  const [baseline, load] = [options.baseline, options.load].map(
    (script) => script && resolve(process.env.INIT_CWD ?? '.', script),
  );
  const sides: [string, Side][] = [
    ['baseline', await startBaseline(children, folder, cluster, baseline)],
    [
      'cluster',
      {
        ...cluster,
        publishes: true,
        parts: clusterParts,
        probes: Object.values(cluster.probes).map((url) => `${url}/health/ready`),
      },
    ],
    ['oneProcess', await startOneProcess(children, folder, cluster)],
  ];
  const everySide = sides.map(([, side]) => side);

  const stopWatching = watchMemory(children.pids);
  const taken = new Map(sides.map(([name]) => [name, { rates: [] as Figures[], cpu: [] as Figures[] }]));
  for (let run = 1; run <= runs; run++) {
    for (const [name, side] of sides) {
      if (!options.together) await giveTurnTo(side, everySide, children);
      const plan = { port: side.port, operatorKey: cluster.operatorKey, players, seconds };
      const stopCounting = watchCpu(children.pids);
      const { roundsPerSecond, p50Ms, p99Ms, unsettled } = await (load ? runLoadScript(load, plan) : runLoad(plan));
      const cpu = Object.entries(stopCounting(seconds)).map(([of, micros]) => [of, micros / roundsPerSecond]);
      const signerBehindS = side.databaseUrl ? await catchUp(side.databaseUrl, side.publishes) : 0;
      console.error(`run ${run} of ${runs}, ${name}: ${Math.round(roundsPerSecond)} rounds a second`);
      taken.get(name)?.rates.push({ roundsPerSecond, p50Ms, p99Ms, unsettled, signerBehindS });
      taken.get(name)?.cpu.push(Object.fromEntries(cpu) as Figures);
    }
  }
  const peakMemoryMiB = stopWatching().peaks;
  const bytes = await bytesPerRound(cluster.databaseUrl, folder);
  await children.stop();

  const bySide = (kind: 'rates' | 'cpu') =>
    Object.fromEntries([...taken].map(([name, all]) => [name, mediansOf(all[kind])]));
  const [rates, cpu] = [bySide('rates'), bySide('cpu')];
  const ratiosOf = (side: string) =>
    Object.fromEntries(
      ['roundsPerSecond', 'p50Ms', 'p99Ms'].map((key) => [
        key,
        Number(((rates[side]?.[key] ?? NaN) / (rates.baseline?.[key] ?? NaN)).toFixed(2)),
      ]),
    );
  const [ratio, oneProcessRatio] = [ratiosOf('cluster'), ratiosOf('oneProcess')];
  if (json) {
    const figures = { ...rates, ratio, oneProcessRatio, cpuMicrosPerRound: cpu, peakMemoryMiB, bytesPerRound: bytes };
    return console.log(JSON.stringify({ machine: MACHINE, players, seconds, runs, ...figures }));
  }
  console.log(`${players} players, median of ${runs} runs of ${seconds} s, on ${MACHINE}`);
  console.table({ ...rates, 'cluster / baseline': ratio, 'oneProcess / baseline': oneProcessRatio });
  console.log('Processor time a round, in microseconds, while each side ran');
  console.table(cpu);
  console.table({ 'peak memory, MiB': peakMemoryMiB });
  console.table({ 'bytes a round': bytes });
}
