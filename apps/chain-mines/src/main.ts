import { ONE_BPS } from '@croupier/games';
import { explainFailure } from '@croupier/onchain';
import { Command, CommanderError, Option } from 'commander';
import { type Address, formatEther, formatGwei, formatUnits } from 'viem';
import { demo } from './commands/demo.js';
import { deploy } from './commands/deploy.js';
import { house } from './commands/house.js';
import { saveGame, status } from './commands/inspect.js';
import { callAsOwner, fund } from './commands/owner.js';
import { DEFAULT_TERMS as TERMS, DEFAULT_VRF as VRF, HOUR_SECONDS } from './deploy.js';
import { address, bigNumber, coins, hash, houseEdge, wholeNumber } from './flags.js';
import { DEFAULT_HOUSE } from './house/house.js';

const EXIT_UNUSABLE = 2;

const program = new Command('npm run chain --')
  .description('Mines on chain. Every command but "demo" needs CHAIN_RPC_URL.')
  .exitOverride();

program
  .command('demo')
  .description('play a win and a loss on a local chain, and verify both')
  .option('--serve', 'then stay up, with the web app, for a browser with a wallet')
  .option('--port <number>', "with --serve: the web app's", wholeNumber(0, 65_535), 8080)
  .option('--rpc-port <number>', "with --serve: the chain's", wholeNumber(0, 65_535), 8545)
  .action(demo);

const stakeOption = (flags: string, about: string, wei: bigint) =>
  new Option(flags, about).argParser(coins).default(wei, formatEther(wei));

program
  .command('deploy')
  .description('deploy the contract and print its address; needs CHAIN_OWNER_KEY')
  .requiredOption('--chain-id <number>', 'the chain that is meant', wholeNumber(1, Number.MAX_SAFE_INTEGER))
  .requiredOption('--house <address>', "the account of the house's service", address)
  .requiredOption('--coordinator <address>', "Chainlink's VRF v2.5 coordinator", address)
  .requiredOption('--key-hash <hash>', "the coordinator's gas lane", hash)
  .requiredOption('--subscription <id>', 'the VRF subscription', bigNumber(1n))
  .option('--confirmations <blocks>', 'how long the oracle waits', wholeNumber(0, 200), VRF.confirmations)
  .option('--callback-gas <gas>', 'for taking a word', wholeNumber(VRF.callbackGas, 2_500_000), VRF.callbackGas)
  .option('--native-payment', "pay for words in the chain's coin, not in LINK")
  .option('--size <cells>', "the board's side", wholeNumber(3, 8), TERMS.size)
  .addOption(
    new Option('--house-edge <decimal>', 'from 0.001 to 0.25')
      .argParser(houseEdge)
      .default(TERMS.houseEdgePpm, formatUnits(BigInt(TERMS.houseEdgePpm), 6)),
  )
  .option('--win-cap <times>', 'the most that a stake pays', wholeNumber(2, 400_000), TERMS.winCapBps / ONE_BPS)
  .addOption(stakeOption('--min-stake <amount>', "in the chain's coin", TERMS.minStake))
  .addOption(stakeOption('--max-stake <amount>', "in the chain's coin", TERMS.maxStake))
  .option('--word-minutes <number>', "the word's deadline", wholeNumber(10, 1_440), TERMS.wordSeconds / 60)
  .option('--answer-hours <number>', "the house's deadline", wholeNumber(2, 24), TERMS.answerSeconds / HOUR_SECONDS)
  .action(deploy);

type Target = { contract: Address };

/** A command on a contract that has been deployed. */
function command(name: string, description: string): Command {
  return program.command(name).description(description).requiredOption('--contract <address>', 'of Mines', address);
}

const defaultFeeGwei = Number(formatGwei(DEFAULT_HOUSE.maxFeePerGas));

command('house', "run the house's service; needs CHAIN_HOUSE_KEY and CHAIN_SECRETS_KEY")
  .option('--data-dir <folder>', 'where the sealed secrets are kept', '.croupier-house')
  .option('--stock <number>', 'commitments to keep ready', wholeNumber(1, 256), DEFAULT_HOUSE.stock)
  .option('--max-fee-gwei <number>', 'the most to pay for gas', wholeNumber(1, 1_000_000), defaultFeeGwei)
  .option('--poll-ms <number>', 'the rest between looks at the chain', wholeNumber(50, 60_000), 2_000)
  .action(house);

command('status', 'print the terms, the money and the stock').action(({ contract }: Target) => status(contract));

command('game', 'print a game, for "croupier verify --onchain"')
  .argument('<id>', 'games count from 1', bigNumber(1n))
  .action((id: bigint, { contract }: Target) => saveGame(contract, id));

command('fund', 'add to the bankroll; this and the rest need CHAIN_OWNER_KEY')
  .argument('<amount>', "in the chain's coin", coins)
  .action((amount: bigint, { contract }: Target) => fund(contract, amount));

command('withdraw', 'take from the free bankroll')
  .argument('<amount>', "in the chain's coin", coins)
  .requiredOption('--to <address>', 'the recipient', address)
  .action((amount: bigint, { contract, to }: Target & { to: Address }) =>
    callAsOwner(contract, { functionName: 'withdraw', args: [to, amount] }),
  );

command('pause', 'stop new games').action(({ contract }: Target) =>
  callAsOwner(contract, { functionName: 'pause', args: [] }),
);

command('unpause', 'allow new games').action(({ contract }: Target) =>
  callAsOwner(contract, { functionName: 'unpause', args: [] }),
);

command('set-house', "change the house's account, and discard its unused commitments")
  .argument('<address>', 'the new account', address)
  .action((next: Address, { contract }: Target) => callAsOwner(contract, { functionName: 'setHouse', args: [next] }));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(`chain: ${explainFailure(error)}`);
  process.exit(error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_UNUSABLE);
}
