import { type Children, nameOnShard, wholeNumber } from '@croupier/cluster';
import type { Page, ShardStatus } from '@croupier/contracts';
import { Command } from 'commander';
import { setTimeout as sleep } from 'node:timers/promises';
import { type BenchCluster, catchUp, readFrom, startBenchCluster } from './bench-cluster.js';
import { CpuShare, DEFAULT_CGROUP } from './cpu-share.js';
import { watchCpu } from './cpu.js';
import { Connection } from './connection.js';
import { mediansOf, playAt, type Seat, takeSeats } from './load.js';
import { MACHINE } from './machine.js';
import { withScratch } from './scratch.js';

const SIZES = [1, 2, 4];
const LAG_EVERY_MS = 2_000;

/** For each player of a new shard, so that its code is compiled and its connections are open before it is held. */
const WARM_UP_BETS = 25;

interface Options {
  players: number;
  seconds: number;
  runs: number;
  postgres: number;
  signer: number;
  cgroup: string;
}

interface Shares {
  readonly postgres: CpuShare;
  readonly signer: CpuShare;
}

export const shardsCommand = new Command('shards')
  .description("settle rounds on 1, 2 and 4 shards, with each shard's PostgreSQL and signer held to a share of a core")
  .option('--players <number>', 'betting at once on each shard', wholeNumber(1, 2_048), 192)
  .option('--seconds <number>', 'measured time in each run', wholeNumber(1, 300), 16)
  .option('--runs <number>', 'at each size; the median is reported', wholeNumber(1, 9), 3)
  .option('--postgres <percent>', "of a core, for each shard's PostgreSQL", wholeNumber(4, 100), 6)
  .option('--signer <percent>', "of a core, for each shard's auditor", wholeNumber(4, 100), 8)
  .option(
    '--cgroup <folder>',
    'a control group in which this user may make others that limit processor time',
    DEFAULT_CGROUP,
  )
  .action((options: Options) => withScratch((children, folder) => measure(children, folder, options)));

async function measure(children: Children, folder: string, options: Options): Promise<void> {
  const cluster = await startBenchCluster(children, folder);
  const [seats, held] = [[] as Seat[], [] as Shares[]];
  process.on('exit', () => held.forEach(({ postgres, signer }) => [postgres, signer].forEach((each) => each.remove())));
  const bySize: Record<string, Record<string, number>> = {};
  for (const size of SIZES) {
    for (let shard = held.length + 1; shard <= size; shard++) {
      const own = await seatShard(cluster, shard, options.players);
      await playAt(own, { seconds: 0, bets: WARM_UP_BETS * own.length });
      seats.push(...own);
      const shareFor = (part: string) => {
        const name = nameOnShard(shard, part);
        return new CpuShare(options.cgroup, name, children.pids[name]);
      };
      held.push({ postgres: shareFor('postgres'), signer: shareFor('auditor-1') });
    }
    const runs = [];
    for (let run = 1; run <= options.runs; run++) {
      runs.push(await runHeld(cluster, children, seats, held, options));
      console.error(`${size} shards, run ${run}`, mediansOf(runs.slice(-1)));
    }
    const figures = mediansOf(runs);
    const [rate = NaN, ofOne = NaN] = [figures, bySize[1] ?? figures].map((each) => each['rounds a second']);
    bySize[size] = { ...figures, 'times one shard': Number((rate / ofOne).toFixed(2)) };
  }
  await children.stop();
  const { players, postgres, signer, runs, seconds } = options;
  console.log(
    `By shards, each with ${players} players, ${postgres}% of a core for PostgreSQL and ${signer}% for its auditor.`,
  );
  console.log(`Median of ${runs} runs of ${seconds} s, on ${MACHINE}`);
  console.table(bySize);
}

/** Only the new shard takes players meanwhile, so that all shards have the same number. */
async function seatShard(cluster: BenchCluster, shard: number, players: number): Promise<Seat[]> {
  if (shard > 1) {
    await cluster.addShard();
    const connection = new Connection(cluster.port);
    const { code } = await connection.post(`/v1/shards/${shard - 1}`, cluster.operatorKey, '{"weight":0}');
    connection.close();
    if (code !== undefined) throw new Error(`the weight was refused: ${code}`);
  }
  return takeSeats({ ...cluster, players });
}

async function runHeld(cluster: BenchCluster, children: Children, seats: Seat[], held: Shares[], options: Options) {
  for (const { databaseUrl } of cluster.shards) await catchUp(databaseUrl, true);
  for (const { postgres, signer } of held) {
    postgres.hold(options.postgres / 100);
    signer.hold(options.signer / 100);
  }
  const [watches, stopCounting] = [held.map(({ postgres }) => postgres.watch()), watchCpu(children.pids)];
  const playing = playAt(seats, options);
  const lagsMs: number[] = [];
  for (const ended = playing.then(() => true); !(await Promise.race([ended, sleep(LAG_EVERY_MS)]));) {
    const { items } = await readFrom<Page<ShardStatus>>(cluster, 'shards');
    lagsMs.push(Math.max(...items.map(({ logLagMs }) => logLagMs ?? NaN)));
  }
  const { roundsPerSecond, unsettled } = await playing;
  const cores = Object.values(stopCounting(options.seconds)).reduce((sum, micros) => sum + micros / 1e6, 0);
  const atLimit = Math.min(...watches.map((watch) => watch()));
  for (const share of held.flatMap(({ postgres, signer }) => [postgres, signer])) share.hold();

  const known = lagsMs.filter((ms) => !Number.isNaN(ms));
  const worstS = (some: number[]) => Math.max(...some) / 1_000;
  return {
    'rounds a second': roundsPerSecond,
    unsettled,
    'log behind, first half, s': worstS(known.slice(0, known.length / 2)),
    'second half, s': worstS(known.slice(known.length / 2)),
    'PostgreSQL at its limit': atLimit,
    'cores in all': cores,
  };
}
