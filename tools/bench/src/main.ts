import { exitOnBadArguments } from '@croupier/cluster';
import { Command } from 'commander';
import { clusterCommand } from './cluster.js';
import { ceilingsCommand } from './ceilings.js';
import { growthCommand } from './growth.js';
import { overloadCommand } from './overload.js';
import { ownWalletCommand } from './own-wallet.js';
import { readsCommand } from './reads.js';
import { replicasCommand } from './replicas.js';
import { verifyCommand } from './verify.js';
import { verifyListCommand } from './verify-list.js';
import { replayCommand } from './replay.js';
import { shardsCommand } from './shards.js';
import { sharedPartsCommand } from './shared-parts.js';
import { signedCommand } from './signed.js';
import { simulateCommand } from './simulate.js';
import { tableCommand } from './table.js';

const program = new Command('npm run bench --')
  .description('Measure Croupier beside a baseline, in one run')
  .addCommand(clusterCommand, { isDefault: true })
  .addCommand(signedCommand)
  .addCommand(ownWalletCommand)
  .addCommand(shardsCommand)
  .addCommand(sharedPartsCommand)
  .addCommand(growthCommand)
  .addCommand(replicasCommand)
  .addCommand(ceilingsCommand)
  .addCommand(overloadCommand)
  .addCommand(readsCommand)
  .addCommand(verifyCommand)
  .addCommand(verifyListCommand)
  .addCommand(replayCommand)
  .addCommand(simulateCommand)
  .addCommand(tableCommand);

for (const command of [program, ...program.commands]) command.exitOverride(exitOnBadArguments);
await program.parseAsync();
