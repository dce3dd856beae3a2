import { Children, exitOnBadArguments, supervising, wholeNumber } from '@croupier/cluster';
import { log } from '@croupier/telemetry';
import { Command, Option } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OwnWallet } from './cluster/own-wallet.js';
import { Rig } from './cluster/rig.js';
import { FAULT_KINDS, type FaultKind } from './faults.js';
import { describeOutcome } from './report.js';
import { runChaos } from './run.js';

const options = new Command('npm run chaos --')
  .description('Play on a cluster while breaking it, and check that nothing was lost or paid twice')
  .option('--seed <text>', "for the schedule of faults and the players' choices", '1')
  .option('--faults <number>', 'how many', wholeNumber(0, 5_000), 300)
  .option('--rounds <number>', 'play on until there are this many', wholeNumber(0, 1_000_000), 300_000)
  .option('--players <number>', 'playing at once', wholeNumber(1, 2_000), 600)
  .option('--brokers <number>', 'Kafka nodes, each with a replica of every partition', wholeNumber(1, 3), 3)
  .option('--replicas <number>', 'of each service', wholeNumber(1, 4), 2)
  .option('--shards <number>', 'at the start', wholeNumber(1, 4), 2)
  .option('--own-wallet <percent>', 'of the players, those of a brand with its own wallet', wholeNumber(0, 100), 20)
  .addOption(new Option('--protocol <name>', "that wallet's").choices(['softswiss', 'hub88']).default('softswiss'))
  .addOption(new Option('--only <kinds...>', 'these kinds of fault').choices(FAULT_KINDS).default(FAULT_KINDS, 'all'))
  .option('--json', 'print the outcome as JSON')
  .exitOverride(exitOnBadArguments)
  .parse()
  .opts<
    Record<'faults' | 'rounds' | 'players' | 'brokers' | 'replicas' | 'shards' | 'ownWallet', number> & {
      protocol: 'softswiss' | 'hub88';
      seed: string;
      only: FaultKind[];
      json?: true;
    }
  >();

const children = new Children();
const folder = mkdtempSync(join(tmpdir(), 'croupier-chaos-'));
// Its own consumer of settlements meets the faults too.
log.level = 'error';

await supervising(children, async () => {
  console.error(`Starting the cluster. Its data and logs are in ${folder}, and are kept unless the run is clean.`);
  const rig = await Rig.start(children, { ...options, folder });
  const wallet = await OwnWallet.start(rig.casino, { protocol: options.protocol, seed: options.seed });
  const outcome = await runChaos(rig, wallet, { ...options, kinds: options.only }).finally(() => wallet.close());
  await rig.stop();
  const ok = outcome.breaches.length === 0;
  if (ok) rmSync(folder, { recursive: true, force: true });
  const text = options.json ? JSON.stringify({ ok, seed: options.seed, ...outcome }) : describeOutcome(outcome);
  process.stdout.write(`${text}\n`, () => process.exit(ok ? 0 : 1));
});
