import { type Children, wholeNumber } from '@croupier/cluster';
import { Command } from 'commander';
import { catchUp, numberFrom, ROUNDS, startBenchCluster, withClient } from './bench-cluster.js';
import { runLoad } from './load.js';
import { MACHINE } from './machine.js';
import { watchMemory } from './memory.js';
import { withScratch } from './scratch.js';
import { bytesPerRound } from './storage.js';

const TIMES = 10;

interface Options {
  players: number;
  seconds: number;
}

export const growthCommand = new Command('growth')
  .description('measure the cluster again after ten times the stored rounds, and with ten times the players')
  .option('--players <number>', 'players betting at once, at first', wholeNumber(1, 1_000), 512)
  .option('--seconds <number>', 'measured time in each run', wholeNumber(1, 300), 15)
  .action((options: Options) => withScratch((children, folder) => measure(children, folder, options)));

async function measure(children: Children, folder: string, { players, seconds }: Options): Promise<void> {
  const { port, operatorKey, databaseUrl } = await startBenchCluster(children, folder);
  const load = { port, operatorKey, players, seconds };
  const stored = () => withClient(databaseUrl, (client) => numberFrom(client, ROUNDS));
  const run = async (more = {}) => {
    await catchUp(databaseUrl);
    const storedRounds = await stored();
    const { roundsPerSecond, unsettled } = await runLoad({ ...load, ...more });
    console.error(`${Math.round(roundsPerSecond)} rounds a second after ${storedRounds}`);
    return { storedRounds, roundsPerSecond: Math.round(roundsPerSecond), unsettled };
  };

  await run();
  const stopWatching = watchMemory(children.pids);
  const first = await run();
  await run({ bets: TIMES * first.storedRounds - (await stored()) });
  const fuller = await run();
  const memory = stopWatching().thirds;
  await catchUp(databaseUrl);
  const bytes = await bytesPerRound(databaseUrl, folder);
  const stopWatchingCrowd = watchMemory(children.pids);
  const crowded = await run({ players: TIMES * players, seconds: 2 * seconds });
  memory.push(stopWatchingCrowd().peaks);
  await children.stop();

  const share = (row: typeof first) => ({
    ...row,
    share: Number((row.roundsPerSecond / first.roundsPerSecond).toFixed(2)),
  });
  console.log(`${players} players, on ${MACHINE}`);
  console.table({ 'at first': share(first), 'ten times the rounds': share(fuller), 'and the players': share(crowded) });
  console.log('Peak memory in MiB: in each third of the time with the first players, and then with ten times as many');
  console.table(memory);
  console.table({ 'bytes a round': bytes });
}
