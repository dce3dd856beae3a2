import { type Children, wholeNumber } from '@croupier/cluster';
import { Command } from 'commander';
import { setTimeout as sleep } from 'node:timers/promises';
import { openCrash, readFrom, startBenchCluster } from './bench-cluster.js';
import { quantile, type Seat, takeSeat } from './load.js';
import { MACHINE } from './machine.js';
import { withScratch } from './scratch.js';

const POLL_MS = 50;
const MAX_WAIT_MS = 600_000;

interface Options {
  players: number;
  rounds: number;
}

interface TableRound {
  number?: number;
  phase?: string;
  closesAt: string;
  endedAt: string;
  point: string;
  bets: number;
}

export const tableCommand = new Command('table')
  .description("fill Crash's table on the cluster, and see how soon after the bust its bets are settled")
  .option('--players <number>', 'players in each round', wholeNumber(1, 10_000), 1_000)
  .option('--rounds <number>', 'measured rounds, after one to warm up', wholeNumber(1, 20), 5)
  .action((options: Options) => withScratch((children, folder) => measure(children, folder, options)));

async function measure(children: Children, folder: string, { players, rounds }: Options): Promise<void> {
  const cluster = await startBenchCluster(children, folder);
  const { port, operatorKey } = cluster;
  const read = <Answer>(path: string) => readFrom<Answer>(cluster, path);
  const until = async (path: string, holds: (round: TableRound) => boolean) => {
    for (const giveUpAt = performance.now() + MAX_WAIT_MS; performance.now() < giveUpAt; await sleep(POLL_MS)) {
      const round = await read<TableRound>(`tables/crash${path}`);
      if (round.number !== undefined && holds(round)) return round;
    }
    throw new Error('the table has stopped');
  };
  const seats = await Promise.all(Array.from({ length: players }, () => takeSeat(port, operatorKey)));
  await openCrash(cluster, folder);

  const results = [];
  let [after, lastNumber] = ['0', 0];
  for (let i = 0; i <= rounds; i++) {
    // A round is entered only as it opens, so that its players have all of its betting time.
    const { number: current = 0 } = await until('', () => true);
    lastNumber = Math.max(lastNumber, current) + 1;
    await until(`/rounds/${lastNumber}`, () => true);
    const waitsMs = await Promise.all(seats.map((seat, place) => bet(seat, place)));
    console.error(`the bets are in round ${lastNumber}`);
    const round = await until(`/rounds/${lastNumber}`, ({ phase }) => phase === 'ended');
    const next = await until(`/rounds/${lastNumber + 1}`, () => true);

    const settledAtMs: number[] = [];
    while (settledAtMs.length < players) {
      const page = await read<{ items: { settledAt: string }[]; next: string }>(`settlements?limit=200&after=${after}`);
      settledAtMs.push(...page.items.map(({ settledAt }) => Date.parse(settledAt)));
      after = page.next;
    }
    const [endedMs, lastMs] = [Date.parse(round.endedAt), Math.max(...settledAtMs)];
    const result = {
      point: round.point,
      seated: round.bets,
      'last bet answered, ms': Math.round(quantile(waitsMs, 0.999)),
      'last settled after the bust, ms': lastMs - endedMs,
      'share of the time to the next close': Number(
        ((lastMs - endedMs) / (Date.parse(next.closesAt) - endedMs)).toFixed(3),
      ),
    };
    console.error(i === 0 ? 'warmed up' : `round ${i} of ${rounds}`, result);
    if (i > 0) results.push(result);
  }
  for (const { connection } of seats) connection.close();
  await children.stop();
  console.log(`${players} players in each round, on ${MACHINE}`);
  console.table(results);
}

/** One in ten has a low target. The others ride to the bust, which is the most that can fall due at once. */
async function bet({ connection, token }: Seat, place: number): Promise<number> {
  const params = place % 10 === 0 ? { target: '1.10' } : {};
  const sent = performance.now();
  const { status } = await connection.post(
    '/v1/rounds',
    token,
    JSON.stringify({ game: 'crash', amount: '1', currency: 'USD', params }),
  );
  if (status !== 'open' && status !== 'void') throw new Error(`a bet was answered with ${status}`);
  return performance.now() - sent;
}
