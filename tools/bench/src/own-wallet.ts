import { forkCasinoWallet, type ForkedCasinoWallet } from '@croupier/casino-wallet';
import { type Children, wholeNumber } from '@croupier/cluster';
import { Command, Option } from 'commander';
import { type BenchCluster, catchUp, startBenchCluster } from './bench-cluster.js';
import { Connection } from './connection.js';
import { mediansOf, playAt, type Seat, takeSeats } from './load.js';
import { MACHINE } from './machine.js';
import { withScratch } from './scratch.js';

/** What the web app's players do after a refusal, at the quickest. */
const REST_AFTER_REFUSAL_MS = 2_000;

interface Options {
  players: number;
  silentPlayers: number;
  seconds: number;
  runs: number;
  delay: number;
  protocol: 'softswiss' | 'hub88';
}

export const ownWalletCommand = new Command('own-wallet')
  .description("compare a brand's own wallet with our ledger, and see what a silent one costs another brand")
  .option('--players <number>', 'players betting at once', wholeNumber(1, 4_096), 512)
  .option('--silent-players <number>', 'of the brand whose wallet is silent', wholeNumber(1, 4_096), 128)
  .option('--seconds <number>', 'measured time in each run', wholeNumber(1, 300), 10)
  .option('--runs <number>', 'of each kind, after one to warm up', wholeNumber(1, 20), 3)
  .option('--delay <ms>', 'how long the wallet takes for a call', wholeNumber(0, 4_000), 100)
  .addOption(new Option('--protocol <name>', "the wallet's").choices(['softswiss', 'hub88']).default('softswiss'))
  .action((options: Options) => withScratch((children, folder) => measure(children, folder, options)));

async function measure(children: Children, folder: string, options: Options): Promise<void> {
  const { players, seconds, protocol, delay } = options;
  const cluster = await startBenchCluster(children, folder);
  const start = () => forkCasinoWallet({ protocol, openingBalance: '1000000' });
  const [slow, silent] = await Promise.all([start(), start()]);
  try {
    await Promise.all([slow.control.setFaults({ delayMs: delay }), silent.control.setFaults({ silent: true })]);
    const inLedger = await takeSeats({ ...cluster, players });
    const inSlow = await seatBrand(cluster, 'slow', slow, players);
    const inSilent = await seatBrand(cluster, 'silent', silent, options.silentPlayers);
    const rateOf = async (seats: Seat[], beside: Seat[] = []) => {
      const [{ roundsPerSecond, unsettled }] = await Promise.all([
        playAt(seats, { seconds }),
        playAt(beside, { seconds, restMs: REST_AFTER_REFUSAL_MS }),
      ]);
      if (unsettled > 0) throw new Error(`${unsettled} bets were not settled`);
      await catchUp(cluster.databaseUrl, true);
      return roundsPerSecond;
    };

    const runs = [];
    for (let run = 0; run <= options.runs; run++) {
      const [own, ledger, beside] = [await rateOf(inSlow), await rateOf(inLedger), await rateOf(inLedger, inSilent)];
      const figures = {
        'our ledger': ledger,
        'own wallet': own,
        'own wallet / our ledger': own / ledger,
        'our ledger, beside a silent wallet': beside,
        'beside a silent wallet / alone': beside / ledger,
      };
      console.error(run === 0 ? 'warm-up' : `run ${run}`, mediansOf([figures]));
      if (run > 0) runs.push(figures);
    }
    await children.stop();
    console.log(
      `Rounds a second, with ${players} players and ${delay} ms a call, median of ${runs.length} runs, on ${MACHINE}`,
    );
    console.table(mediansOf(runs));
  } finally {
    await Promise.all([slow.close(), silent.close()]);
  }
}

async function seatBrand(cluster: BenchCluster, id: string, { settings }: ForkedCasinoWallet, players: number) {
  const connection = new Connection(cluster.port);
  const brand = JSON.stringify({ id, name: id, wallet: settings });
  const { key, code } = await connection.post('/v1/brands', cluster.operatorKey, brand);
  connection.close();
  if (key === undefined) throw new Error(`the brand was refused: ${code}`);
  return takeSeats({ port: cluster.port, operatorKey: key, players, hasOwnWallet: true });
}
