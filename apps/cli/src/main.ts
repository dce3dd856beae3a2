import type { ExportOptions } from '@croupier/log-export';
import type { Address, StartOptions } from '@croupier/server';
import { EXIT, fail } from '@croupier/terminal';
import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import type { ChainOptions, CreateOptions, SaltOptions } from './commands/chain.js';
import type { MathOptions } from './commands/math/math.js';
import type { MigrateOptions } from './commands/migrate.js';
import type { ParkedOptions, RetryOptions } from './commands/parked.js';
import type { ReconcileOptions } from './commands/reconcile.js';
import type { RecoverOptions } from './commands/recover.js';
import type { ReplayFlags } from './commands/replay.js';
import type { BytesOptions } from './commands/rng.js';
import type { AddOptions, ShardsOptions } from './commands/shards.js';
import type { SimulateOptions } from './commands/simulate.js';
import type { VerifyOptions } from './commands/verify/verify.js';
import type { WalletCheckFlags } from './commands/wallet-check.js';
import type { WitnessFlags } from './commands/witness.js';
import manifest from '../package.json' with { type: 'json' };

function wholeNumber(min: number, max: number) {
  return (text: string): number => {
    if (/^\d{1,16}$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be from ${min} to ${max}.`);
  };
}

const port = wholeNumber(0, 65_535);
const shardNumber = wholeNumber(1, 256);
const oneShard = () => new Option('--shard <number>', 'only this shard (default: all)').argParser(shardNumber);
const each = (value: string, earlier: string[] = []) => [...earlier, value];

// Each command is loaded when it is run, so that checking a bet does not wait for a web framework.
const program = new Command('croupier')
  .description('A provably fair game server')
  .version(manifest.version)
  .exitOverride();

program
  .command('start')
  .description('run every service in this process')
  .option('--port <number>', 'the port to listen on', port, 8080)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--data-dir <folder>', 'where the keys and the embedded store are kept', '.croupier')
  .option('--demo', 'give play money to a demo player and to visitors of the web app')
  .action(async (options: StartOptions) => (await import('./commands/start.js')).start(options));

program
  .command('serve')
  .description('run one service, on PostgreSQL and Kafka')
  .addArgument(new Argument('<service>').choices(['gateway', 'wallet', 'seed-service', 'game-engine', 'auditor']))
  .option('--port <number>', 'the port of the API, or of /health and /metrics', port, 8080)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .action(async (name: string, address: Address) =>
    name === 'gateway'
      ? (await import('@croupier/server/serve-gateway')).serveGateway(address)
      : (await import('@croupier/server')).serveService(name, address),
  );

program
  .command('migrate')
  .description("create or upgrade the schemas in the services' databases, and the topics on KAFKA_BROKERS")
  .addOption(oneShard())
  .action(async (options: MigrateOptions) => (await import('./commands/migrate.js')).migrateAll(options));

program
  .command('verify')
  .description('check a bet, a list of bets or a saved round against its seeds, offline')
  .option('--game <id>', 'the game, such as dice')
  .option('--server-seed <text>', 'the revealed server seed')
  .option('--client-seed <text>', 'the client seed')
  .option('--nonce <number>', "the round's nonce, or a range of up to a million, such as 0-99")
  .option('--params <json>', 'the bet\'s params, such as {"mines":3}')
  .option('--scheme <name>', 'how bytes become numbers (default: standard)')
  .option('--rules <version>', 'the rules version (default: the newest)')
  .option('--house-edge <decimal>', "for a game that pays by formula (default: the game's own)")
  .option('--edition <name>', 'for hanabi: 96.1 (default) or 95.8')
  .option('--slot <file>', "the definition of an operator's own slot")
  .option('--after-moves <number>', 'deal enough for this many moves, in a game whose draw can grow')
  .option('--commitment <hash>', 'check the server seed against this hash')
  .option('--hash <hash>', "for crash and slide: the round's hash")
  .option('--salt <text>', "for crash and slide: the chain's salt")
  .option('--drand-round <number>', "check that --salt is this round of drand's quicknet")
  .option('--drand-signature <hex>', "that round's signature, as the chain shows it")
  .option('--last-hash <hash>', "walk from --hash to this, the chain's last hash")
  .option('--max-links <number>', 'how far to walk (default: 10000000)')
  .option('--file <path>', 'compare a list of bets, as CSV, JSON or a workbook; flags give what its rows lack')
  .option('--seeds <path>', 'revealed seeds, for a list that has only their hashes')
  .option('--round <path>', 'check a saved round, its events or its receipt: commitment, moves, draw and payout')
  .option('--evidence <path>', "check a player's saved evidence: what was sent, answered and logged on one seed pair")
  .option('--key <key>', "for a receipt or evidence: the log's public key, or a file that holds it")
  .option('--policy <file>', 'for a receipt: the witnesses that must have cosigned it, as a C2SP policy')
  .option('--onchain <path>', 'check a saved game of Mines on chain: commitment, answers and payout')
  .option('--secret <hex>', "for a board on chain: the house's published secret")
  .option('--word <number>', 'for a board on chain: the VRF word')
  .option('--game-id <number>', "for a board on chain: the game's id")
  .option('--explain', 'show each step from the seeds to the draw')
  .option('--json', 'print one JSON line a bet')
  .action(async (options: VerifyOptions) => (await import('./commands/verify/verify.js')).verify(options));

/** A command about one game, as a player and a house would set it. */
function gameCommand(name: string): Command {
  return program
    .command(name)
    .argument('<game>', "such as plinko, or the JSON file of an operator's own slot")
    .option('--params <json>', "the bet's params; an example fills in those that are left out")
    .option('--house-edge <decimal>', 'for a game that pays by formula')
    .option('--edition <name>', 'for hanabi: 96.1 (default) or 95.8')
    .option('--json', 'print the figures as JSON');
}

gameCommand('math')
  .description("work out a game's exact return, hit rate and standard deviation")
  .addOption(new Option('--csv', "print a slot's PAR sheet as CSV").conflicts('json'))
  .action(async (game: string, options: MathOptions) => (await import('./commands/math/math.js')).math(game, options));

gameCommand('simulate')
  .description('play many rounds by the real rules, and set their return beside the exact one')
  .option('--rounds <number>', 'how many', wholeNumber(1, 1e11), 1_000_000)
  .option('--seed <text>', 'the server seed; the same seed gives the same figures (default: a random one)')
  .addOption(
    new Option('--scheme <name>', 'how bytes become numbers').choices(['standard', 'uniform']).default('standard'),
  )
  .option('--workers <number>', 'threads to use (default: one for each core)', wholeNumber(1, 256))
  .action(async (game: string, options: SimulateOptions) =>
    (await import('./commands/simulate.js')).simulate(game, options),
  );

const rng = program.command('rng').description('test the random numbers, as a test lab does');

rng
  .command('test')
  .description("run GLI-19's statistical tests on the outcomes that the games deal")
  .argument('[games...]', "such as keno, or the JSON file of an operator's own slot (default: every built-in game)")
  .option('--rounds <number>', 'how many of each game', wholeNumber(10_000, 1e10), 1_000_000)
  .option('--seed <text>', 'the server seed; the same seed gives the same figures (default: a random one)')
  .addOption(
    new Option('--scheme <name>', 'how bytes become numbers').choices(['standard', 'uniform']).default('standard'),
  )
  .option('--params <json>', "for one game: the bet's params; an example fills in those that are left out")
  .option('--house-edge <decimal>', 'for one game that pays by formula')
  .option('--edition <name>', 'for hanabi: 96.1 (default) or 95.8')
  .option('--workers <number>', 'threads to use (default: one for each core)', wholeNumber(1, 256))
  .option('--json', 'print the report as JSON')
  .action(async (games: string[], options: SimulateOptions) =>
    (await import('./commands/rng.js')).testRng(games, options),
  );

rng
  .command('bytes')
  .description("write the generator's raw bytes to stdout, for dieharder, PractRand or NIST's suite")
  .option('--seed <text>', 'the server seed (default: a random one)')
  .option('--length <bytes>', 'how many (default: until the reader closes the pipe)', wholeNumber(1, 1e15))
  .option('--round-bytes <number>', 'how many to take from each nonce', wholeNumber(1, 65_536), 32)
  .action(async (options: BytesOptions) => (await import('./commands/rng.js')).streamBytes(options));

program
  .command('export')
  .description('save the signed log as JSON Lines; needs CROUPIER_AUDITOR_KEY or CROUPIER_OPERATOR_KEY')
  .requiredOption('--url <url>', "the server's address")
  .requiredOption('--out <path>', 'the file to write, or with --segment the folder')
  .option('--from <bound>', 'an index in the log, or a time such as 2026-01-01 (default: the start)')
  .option('--to <bound>', 'the same, for the end (default: now)')
  .option('--segment <events>', 'write files of about this many events; run it again to go on', wholeNumber(1, 1e12))
  .option('--gzip', 'compress (the default for a file named .gz)')
  .action(async (options: ExportOptions) => (await import('@croupier/log-export')).exportLog(options, console.error));

program
  .command('replay')
  .description('audit an exported log, offline')
  .argument('<files...>', 'the log, or its segments in order, or their folder')
  .option('--key <key>', "the log's public key, or a file that holds it; repeat it after a rotation", each)
  .option('--checkpoint <file>', 'an earlier checkpoint that the log must bear out; may be repeated', each)
  .option('--policy <file>', 'the witnesses that must have cosigned the log, as a C2SP policy')
  .option('--state <file>', 'go on from the state in this file if there is one, and save the new state in it')
  .option('--partial', "accept a range that does not begin at the log's start, and take what came before on trust")
  .option('--html <file>', 'write a report with charts')
  .option('--workers <number>', 'threads to use (default: one for each core)', wholeNumber(1, 256))
  .option('--json', 'print the report as JSON')
  .action(async (files: string[], flags: ReplayFlags) => (await import('./commands/replay.js')).replay(files, flags));

program
  .command('witness')
  .description("cosign a log's checkpoints, and refuse any that do not agree with the last")
  .requiredOption('--log <key>', "the log's public key, or a file that holds it; may be repeated", each)
  .option('--name <name>', 'such as auditor.example/witness (default: named after its key)')
  .option('--port <number>', 'the port to listen on', port, 7380)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--data-dir <folder>', 'where its key and its last checkpoints are kept', '.croupier-witness')
  .action(async (flags: WitnessFlags) => (await import('./commands/witness.js')).witness(flags));

program
  .command('wallet-check')
  .description("test a casino's own wallet with a few rounds for a test player; needs CROUPIER_WALLET_SECRET")
  .addOption(new Option('--protocol <name>', 'the one it speaks').choices(['softswiss', 'hub88']).makeOptionMandatory())
  .requiredOption('--url <url>', "the wallet's address, as the brand has it")
  .requiredOption(
    '--player <id>',
    'a test player; CROUPIER_WALLET_TOKEN is the token of their session, if one is needed',
  )
  .option('--currency <code>', "the player's currency", 'USD')
  .option('--game <id>', 'the game that the calls name', 'dice')
  .option('--amount <decimal>', 'the stake of each bet; the player needs five times this', '1')
  .option('--decimals <number>', 'how many the wallet will be sent; hub88 carries 5 at most', wholeNumber(0, 18), 6)
  .option('--timeout <ms>', 'for one call', wholeNumber(100, 15_000), 5_000)
  .option('--secret-file <path>', "in place of CROUPIER_WALLET_SECRET: the secret, or for hub88 Croupier's private key")
  .option('--json', 'print the report as JSON')
  .action(async (flags: WalletCheckFlags) => (await import('./commands/wallet-check.js')).walletCheck(flags));

/** A command on the store itself. */
function storeCommand(name: string): Command {
  return program
    .command(name)
    .option('--data-dir <folder>', 'of a stopped embedded server (default: DATABASE_URL, or else .croupier)')
    .addOption(oneShard())
    .option('--key <key>', "the log's public key, or a file that holds it, to check the log's signature too")
    .option('--json', 'print the report as JSON');
}

storeCommand('reconcile')
  .description('compare the tables with what the events give, and the events with the signed log')
  .action(async (options: ReconcileOptions) => (await import('./commands/reconcile.js')).reconcileAll(options));

storeCommand('rebuild')
  .description('put the tables right from the events')
  .option('--trust-events', 'even if the events are not those of the signed log')
  .action(async (options: ReconcileOptions) => (await import('./commands/reconcile.js')).rebuildAll(options));

program
  .command('recover')
  .description(
    'after a restore that lost writes: end every round, and retire every seed and chain; services must be stopped',
  )
  .requiredOption('--reason <text>', 'for the log')
  .addOption(oneShard())
  .option('--lost <file>', 'with Kafka: a new file, for the ledger entries that only the topic still has')
  .option('--data-dir <folder>', 'of a stopped "croupier start" (default: DATABASE_URL, or else .croupier)')
  .option('--json', 'print the result as JSON')
  .action(async (options: RecoverOptions) => (await import('./commands/recover.js')).recover(options));

const chain = program.command('chain').description('make and salt the hash chains that crash and slide play');

function chainCommand(name: string): Command {
  return chain
    .command(name)
    .option(
      '--data-dir <folder>',
      'of a stopped embedded server; with DATABASE_URL, only for its keys (default: .croupier)',
    )
    .option('--json', 'print the result as JSON');
}

const tableGame = () => new Option('--game <id>', 'the table').choices(['crash', 'slide']);

chainCommand('create')
  .description("make a chain, and publish its last hash and its salt's source")
  .addOption(tableGame().makeOptionMandatory())
  .addOption(
    new Option('--salt-delay <seconds>', 'how long until the round of drand that salts it (default: 600)')
      .argParser(wholeNumber(60, 31_536_000))
      .conflicts(['drandRound', 'saltSource']),
  )
  .addOption(
    new Option('--drand-round <number>', "that round of drand's quicknet, by its number")
      .argParser(wholeNumber(1, 2 ** 31 - 1))
      .conflicts('saltSource'),
  )
  .option('--salt-source <text>', 'in place of drand: a public value that nobody knows yet; replay cannot prove it')
  .option('--links <number>', 'how many rounds it lasts', wholeNumber(1, 100_000_000), 10_000_000)
  .option('--house-edge <decimal>', "for all its rounds (default: CROUPIER_HOUSE_EDGE, or the game's own)")
  .action(async (options: CreateOptions) => (await import('./commands/chain.js')).createChain(options));

chainCommand('salt')
  .description("set a chain's salt, once; its rounds can then run")
  .option('--signature <hex>', 'the signature of its round of drand (default: fetch it from CROUPIER_DRAND_URL)')
  .addOption(new Option('--salt <text>', 'the value that its --salt-source has given').conflicts('signature'))
  .option('--chain <hash>', 'its last hash (default: the one chain that waits for a salt)')
  .addOption(tableGame())
  .action(async (options: SaltOptions) => (await import('./commands/chain.js')).saltChain(options));

chainCommand('list')
  .description('show the chains in the order of play')
  .addOption(tableGame())
  .action(async (options: ChainOptions) => (await import('./commands/chain.js')).listChains(options));

chainCommand('retire')
  .description('give up a chain whose links are no longer secret; replay reports it')
  .requiredOption('--chain <hash>', 'its last hash')
  .requiredOption('--reason <text>', 'for the log')
  .action(async (options: ChainOptions & { reason: string }) =>
    (await import('./commands/chain.js')).retireChain(options),
  );

const parked = program.command('parked').description('see and retry the messages that a service could not handle');

function parkedCommand(name: string): Command {
  return parked
    .command(name)
    .option('--data-dir <folder>', 'of a stopped "croupier start" (default: DATABASE_URL, or else .croupier)')
    .addOption(oneShard())
    .option('--json', 'print the result as JSON');
}

function digest(text: string, digests: string[] = []): string[] {
  if (/^[0-9a-f]{64}$/.test(text)) return [...digests, text];
  throw new InvalidArgumentError('It must be 64 hex characters.');
}

parkedCommand('list')
  .description('show each with its cause, oldest first')
  .action(async (options: ParkedOptions) => (await import('./commands/parked.js')).listParked(options));

parkedCommand('retry')
  .description('have them handled again; one that succeeds leaves the list')
  .argument('[digests...]', 'as "parked list" shows them', digest)
  .option('--all', 'every parked message')
  .option('--wait <seconds>', 'how long to wait for the services', wholeNumber(1, 86_400), 60)
  .action(async (digests: string[], options: RetryOptions) =>
    (await import('./commands/parked.js')).retryParked(digests, options),
  );

const shards = program.command('shards').description('see and change the shards of a running deployment');
const weight = wholeNumber(0, 1_000_000);

function shardsCommand(name: string): Command {
  return shards
    .command(name)
    .option('--url <url>', "the gateway's address; needs CROUPIER_OPERATOR_KEY", 'http://127.0.0.1:8080')
    .option('--json', 'print the result as JSON');
}

shardsCommand('list')
  .description('show each with its weight, its players, and which of its services answer')
  .action(async (options: ShardsOptions) => (await import('./commands/shards.js')).listShards(options));

shardsCommand('add')
  .description('take in the shard with the next number, once it has been migrated and its services run')
  .option('--weight <number>', 'its share of the new players', weight, 1)
  .option('--reason <text>', 'for the log')
  .action(async (options: AddOptions) => (await import('./commands/shards.js')).addShard(options));

shardsCommand('weight')
  .description("set a shard's share of the new players; with 0 it takes none, and keeps those that it has")
  .argument('<shard>', 'its number', shardNumber)
  .argument('<weight>', 'against the sum of all weights', weight)
  .option('--reason <text>', 'for the log')
  .action(async (shard: number, to: number, options: ShardsOptions) =>
    (await import('./commands/shards.js')).setWeight(shard, to, options),
  );

// As in `croupier verify --file bets.jsonl | head`.
process.stdout.on('error', () => process.exit(EXIT.unusable));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.unusable;
  else fail(error);
}
