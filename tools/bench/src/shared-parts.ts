/** What all shards share, and so what no number of shards makes faster. */
import { type Children, wholeNumber } from '@croupier/cluster';
import type { TableSnapshot } from '@croupier/contracts';
import { Command } from 'commander';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type BenchCluster, openCrash, readFrom, startBenchCluster } from './bench-cluster.js';
import { Connection } from './connection.js';
import { watchCpu } from './cpu.js';
import { BET, mediansOf, type Seat, takeSeats } from './load.js';
import { MACHINE } from './machine.js';
import { withScratch } from './scratch.js';

const SHARDS = 4;
const CONNECTIONS = 256;
const TRICKLE = { seconds: 20, everyMs: 250 };
const CRASH_BET = JSON.stringify({ game: 'crash', amount: '1', currency: 'USD', params: { target: '1.01' } });

interface Options {
  players: number;
}

export const sharedPartsCommand = new Command('shared-parts')
  .description('on four shards, time what the first does for all: placing players, anchoring logs, seating at a table')
  .option('--players <number>', 'placed in each burst, and seated in one round', wholeNumber(100, 10_000), 3_000)
  .action((options: Options) => withScratch((children, folder) => measure(children, folder, options)));

async function measure(children: Children, folder: string, { players }: Options): Promise<void> {
  // Long enough for the whole burst to be seated.
  process.env.CROUPIER_TABLE_BETTING_MS = '20000';
  const cluster = await startBenchCluster(children, folder, 1, SHARDS);
  const ofFirst = (...names: string[]) => Object.fromEntries(names.map((name) => [name, children.pids[name]]));

  await place(cluster, players);
  const placement = await timed(ofFirst('wallet-1', 'seed-service-1', 'postgres'), players, () =>
    place(cluster, players),
  );

  const weigh = async (weight: number) => {
    const connection = new Connection(cluster.port);
    await connection.post('/v1/shards/1', cluster.operatorKey, JSON.stringify({ weight }));
    connection.close();
  };
  await weigh(0);
  const seats = await takeSeats({ ...cluster, players });
  const anchors = await anchorCost(cluster, seats, ofFirst('auditor-1'));

  await openCrash(cluster, folder);
  while ((await readFrom<Partial<TableSnapshot>>(cluster, 'tables/crash')).phase !== 'betting') await sleep(100);
  const table = await timed(ofFirst('game-engine-1', 'postgres'), players, async () => {
    const answers = await Promise.all(
      seats.map(({ connection, token }) => connection.post('/v1/rounds', token, CRASH_BET)),
    );
    const unseated = answers.filter(({ status }) => status !== 'open').length;
    if (unseated > 0) throw new Error(`${unseated} bets had no seat: give fewer --players`);
  });

  for (const { connection } of seats) connection.close();
  await children.stop();
  console.log(
    `${SHARDS} shards, on ${MACHINE}. The first shard's processor time is that of the processes which do the work.`,
  );
  console.table({ 'a new player placed': placement, 'a seat at a table': table, 'an anchor': anchors });
}

async function place({ port, operatorKey }: BenchCluster, players: number): Promise<void> {
  let left = players;
  const sendAll = async () => {
    const connection = new Connection(port);
    while (left-- > 0) {
      const { code } = await connection.post('/v1/sessions', operatorKey, JSON.stringify({ playerId: randomUUID() }));
      if (code !== undefined) throw new Error(`a session was refused: ${code}`);
    }
    connection.close();
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, sendAll));
}

type Pids = Parameters<typeof watchCpu>[0];

async function timed(pids: Pids, count: number, work: () => Promise<unknown>) {
  const [stopCounting, startedMs] = [watchCpu(pids), performance.now()];
  await work();
  const seconds = (performance.now() - startedMs) / 1_000;
  const micros = Object.values(stopCounting(seconds)).reduce((sum, each) => sum + each * seconds, 0);
  return mediansOf([{ 'a second, on these cores': count / seconds, "the first shard's µs for each": micros / count }]);
}

/** The other shards' logs grow all the time and the first has no player, so all that its auditor does counts against the anchors. */
async function anchorCost(cluster: BenchCluster, seats: readonly Seat[], pids: Pids) {
  const size = async () => (await readFrom<{ to: number }>(cluster, 'audit/range')).to;
  const before = await size();
  const cost = await timed(pids, 1, async () => {
    for (
      const untilMs = performance.now() + TRICKLE.seconds * 1_000;
      performance.now() < untilMs;
      await sleep(TRICKLE.everyMs)
    ) {
      await Promise.all(
        seats.slice(0, 8 * SHARDS).map(({ connection, token }) => connection.post('/v1/rounds', token, BET)),
      );
    }
  });
  const count = (await size()) - before;
  const [rate = NaN, micros = NaN] = Object.values(cost);
  return mediansOf([{ 'a second, on these cores': rate * count, "the first shard's µs for each": micros / count }]);
}
