import { type Children, wholeNumber } from '@croupier/cluster';
import { Command } from 'commander';
import { setTimeout as sleep } from 'node:timers/promises';
import { startBenchCluster } from './bench-cluster.js';
import { Connection } from './connection.js';
import { BET, quantile, runLoad, takeSeat } from './load.js';
import { MACHINE } from './machine.js';
import { watchMemory } from './memory.js';
import { withScratch } from './scratch.js';

const PLAYERS = 512;
const TICK_MS = 10;
const CONNECTIONS = 14_336;
const SESSION = JSON.stringify({ playerId: 'nobody' });
/** A lone bet that is settled within this shows that the backlog is gone. */
const RECOVERED_MS = 500;

interface Options {
  times: number;
  seconds: number;
}

export const overloadCommand = new Command('overload')
  .description('send the cluster more bets than it can serve, whether or not it answers, and then stop')
  .option('--times <number>', 'the load, as a multiple of what it can serve', wholeNumber(1, 10), 3)
  .option('--seconds <number>', 'how long for', wholeNumber(3, 600), 60)
  .action((options: Options) => withScratch((children, folder) => measure(children, folder, options)));

async function measure(children: Children, folder: string, { times, seconds }: Options): Promise<void> {
  const { port, operatorKey } = await startBenchCluster(children, folder);
  const capacity = Math.round((await runLoad({ port, operatorKey, players: PLAYERS, seconds: 20 })).roundsPerSecond);
  const seats = await Promise.all(Array.from({ length: PLAYERS }, () => takeSeat(port, operatorKey)));
  const free = seats.map(({ connection }) => connection);
  // As a proxy's would be, the connections are open before the flood.
  while (free.length < CONNECTIONS) {
    const more = Array.from({ length: PLAYERS }, () => new Connection(port));
    await Promise.all(more.map((connection) => connection.post('/v1/sessions', operatorKey, SESSION)));
    free.push(...more);
  }
  const waitsMs = new Map<string, number[]>();

  const bet = async (number: number) => {
    const [connection, sent] = [free.shift() ?? new Connection(port), performance.now()];
    const { status } = await connection.post('/v1/rounds', seats[number % PLAYERS]?.token ?? '', BET);
    free.push(connection);
    return { answer: String(status), waitMs: performance.now() - sent };
  };
  const note = ({ answer, waitMs }: { answer: string; waitMs: number }) => {
    if (!waitsMs.get(answer)?.push(waitMs)) waitsMs.set(answer, [waitMs]);
  };

  const stopWatching = watchMemory(children.pids);
  const startedAt = performance.now();
  for (let sent = 0, elapsedS = 0; elapsedS < seconds; elapsedS = (performance.now() - startedAt) / 1_000) {
    for (; sent < elapsedS * times * capacity; sent++) {
      if (free.length > 0) void bet(sent).then(note, () => note({ answer: 'no answer', waitMs: 0 }));
      else note({ answer: 'not sent', waitMs: 0 });
    }
    await sleep(TICK_MS);
  }
  const [memory, stoppedAt] = [stopWatching().thirds, performance.now()];
  for (let lone; lone?.answer !== 'settled' || lone.waitMs > RECOVERED_MS; await sleep(100)) lone = await bet(0);
  const recoveredS = (performance.now() - stoppedAt) / 1_000;
  for (const connection of free) connection.close();
  const after = Math.round((await runLoad({ port, operatorKey, players: PLAYERS, seconds: 10 })).roundsPerSecond);
  await children.stop();

  console.log(`${times} times ${capacity} bets a second for ${seconds} s, on ${MACHINE}`);
  const rows = [...waitsMs].map(([answer, all]) => {
    const [p50Ms, p99Ms] = [0.5, 0.99].map((share) => Math.round(quantile(all, share)));
    return { answer, 'a second': Math.round(all.length / seconds), p50Ms, p99Ms };
  });
  console.table(rows);
  console.log('Peak memory in each third of that time, in MiB');
  console.table(memory);
  console.log(`A lone bet was prompt again after ${recoveredS.toFixed(1)} s. Then it served ${after} rounds a second.`);
}
