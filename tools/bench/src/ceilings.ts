import { type Children, wholeNumber } from '@croupier/cluster';
import { Command } from 'commander';
import { CAUGHT_UP, secondsUntil, startBenchCluster, withClient } from './bench-cluster.js';
import { runLoad } from './load.js';
import { MACHINE } from './machine.js';
import { withScratch } from './scratch.js';

export const ceilingsCommand = new Command('ceilings')
  .description('time each step that follows the bets, as it works off a backlog with no bets beside it')
  .option('--rounds <number>', 'the backlog', wholeNumber(1_000, 10_000_000), 50_000)
  .action(({ rounds }: { rounds: number }) => withScratch((children, folder) => measure(children, folder, rounds)));

async function measure(children: Children, folder: string, rounds: number): Promise<void> {
  const cluster = await startBenchCluster(children, folder);
  const { port, operatorKey, databaseUrl } = cluster;
  await children.remove('auditor-1');
  await runLoad({ port, operatorKey, players: 512, seconds: 0, bets: rounds });

  const seconds = await withClient(databaseUrl, async (client) => {
    await secondsUntil(client, CAUGHT_UP.publisher);
    await secondsUntil(client, CAUGHT_UP.sums);
    await client.query('UPDATE wallet.published SET position = 0');
    const publisher = await secondsUntil(client, CAUGHT_UP.publisher);

    // The sums' timer rests for longer than they take, so they are timed from when they wait for this lock.
    await client.query('BEGIN; LOCK TABLE wallet.daily');
    await withClient(databaseUrl, async (other) => {
      await other.query(`UPDATE wallet.summed SET position = 0, reported = 0, one_step_stakes = '{}'`);
      await secondsUntil(
        other,
        `SELECT count(*) FROM pg_locks WHERE relation = 'wallet.daily'::regclass AND NOT granted`,
      );
    });
    const tables = ['daily', 'slots', 'player_slots', 'wins', 'minutes', 'brand_blocks'];
    await client.query(`${tables.map((table) => `DELETE FROM wallet.${table};`).join(' ')} COMMIT`);
    const sums = await secondsUntil(client, CAUGHT_UP.sums);

    // Live replay waits for this lock, so that the signer is timed alone.
    await client.query('BEGIN; LOCK TABLE audit.players');
    await cluster.serve('auditor', 1);
    const signer = await withClient(databaseUrl, async (other) => {
      await secondsUntil(other, 'SELECT coalesce(max(size), 0) FROM audit.head');
      return secondsUntil(other, CAUGHT_UP.signer);
    });
    await client.query('COMMIT');
    return { signer, 'live replay': await secondsUntil(client, CAUGHT_UP.replay), publisher, 'sums by day': sums };
  });
  await children.stop();

  console.log(`A backlog of ${rounds.toLocaleString('en')} dice rounds, on ${MACHINE}`);
  const rates = Object.entries(seconds).map(([step, taken]) => [step, Math.round(rounds / taken)]);
  console.table({ 'rounds a second': Object.fromEntries(rates) as Record<string, number> });
}
