import { FIRST_SHARD } from '@croupier/contracts';
import { claimDataFolder } from '@croupier/disk/data-folder';
import { UsageError } from '@croupier/errors';
import { type Environment, KEY_NAMES, Settings, withFileSettings, withKeptKeys } from '@croupier/settings';
import { join } from 'node:path';
import type { Children } from './child.js';
import { startKafka } from './kafka.js';
import { answersOk, freePort, isFree, LOOPBACK } from './loopback.js';
import { CROUPIER } from './paths.js';
import { startPostgres } from './postgres.js';
import { describeMissing, missingPrograms } from './programs.js';
import { run } from './run.js';
import { enlistShard, keepShardCount, shardsToStart } from './shards.js';
import { tuned } from './tuning.js';

const DATABASE_PASSWORD = 'CLUSTER_DATABASE_PASSWORD';

/** What each process is given, and nothing else: the gateway has no database, and only seed-service the seed key. */
const GRANTS = {
  wallet: ['DATABASE_URL', 'CROUPIER_BRAND_KEY'],
  'seed-service': ['DATABASE_URL', 'CROUPIER_SEED_KEY', 'CROUPIER_ENTROPY_KEY'],
  'game-engine': ['DATABASE_URL', 'CROUPIER_ENTROPY_KEY'],
  auditor: ['DATABASE_URL', 'CROUPIER_SIGNING_KEY'],
  gateway: [
    'CROUPIER_OPERATOR_KEY',
    'CROUPIER_SUPPORT_KEY',
    'CROUPIER_AUDITOR_KEY',
    'CROUPIER_TOKEN_KEY',
    'CROUPIER_BRAND_KEY',
  ],
};
/** They are for other servers than the cluster's own, so no process is given them. */
const FOREIGN = /^CROUPIER_.*(DATABASE|KAFKA)_/;
const SECRETS = [...KEY_NAMES, 'DATABASE_URL', DATABASE_PASSWORD];
const isSecret = (name: string) => SECRETS.includes(name) || FOREIGN.test(name);

const SHARD_SERVICES = ['wallet', 'seed-service', 'game-engine', 'auditor'] as const;

export interface Parts {
  /** The first shard's. */
  readonly databaseUrl: string;
  readonly brokers: string;
}

export interface ClusterOptions {
  /** The first gateway's. Every other port is any free one. */
  readonly port: number;
  readonly folder: string;
  readonly replicas: number;
  /** The default is as many as the folder has had, or one. Those that the deployment lacks are added, with weight 1. */
  readonly shards?: number;
  readonly environment: Environment;
  /** Servers that are running already, to use in place of the cluster's own. The databases are by shard, from the first. */
  readonly running?: { databaseUrls?: readonly string[]; brokers?: string };
  /** Starts the first shard's database and the brokers, if not one of each. */
  readonly startParts?: (databasePassword: string) => Promise<Parts>;
  /** Starts the database of a shard other than the first, and gives its URL. The default is a server of its own. */
  readonly startDatabase?: (shard: number, databasePassword: string) => Promise<string>;
}

export interface Shard {
  readonly number: number;
  readonly databaseUrl: string;
  /** The names of its services' processes. */
  readonly processes: string[];
}

export interface Cluster extends Parts {
  /** One for each gateway. */
  readonly urls: string[];
  /** Where each process answers /health and /metrics, by its name. */
  readonly probes: Record<string, string>;
  readonly operatorKey: string;
  readonly auditorKey: string;
  /** In order. It grows with `addShard`. */
  readonly shards: readonly Shard[];
  /** Starts one more process, and gives its address. */
  serve(service: keyof typeof GRANTS, replica: number, shard?: number): Promise<string>;
  /** Starts the next shard, and adds it to the running deployment. */
  addShard(weight?: number): Promise<Shard>;
}

/** What a process, its log and its folder are called: `wallet-1` on the first shard, and `shard-2-wallet-1` on the second. */
export const nameOnShard = (shard: number, name: string) => (shard === FIRST_SHARD ? name : `shard-${shard}-${name}`);

/** Starts everything under `children`, which the caller stops, whether or not this succeeds. */
export async function startCluster(children: Children, options: ClusterOptions): Promise<Cluster> {
  const { port, folder, replicas } = options;
  const environment = withFileSettings(options.environment);
  // A bad setting is refused now, and not by a service a quarter of a minute later.
  new Settings(environment);
  const missing = missingPrograms();
  if (missing.length > 0) throw new UsageError(describeMissing(missing));
  claimDataFolder(folder);
  if (!(await isFree(port))) throw new UsageError(`--port ${port} is in use`);
  const count = shardsToStart(folder, options.shards);

  const keys = withKeptKeys(folder, environment, [...KEY_NAMES, DATABASE_PASSWORD]);
  const [password = '', operatorKey = ''] = [keys[DATABASE_PASSWORD], keys.CROUPIER_OPERATOR_KEY];
  const {
    startParts = () => startOneOfEach(children, options, password),
    startDatabase = async (shard) =>
      options.running?.databaseUrls?.[shard - 1] ??
      startPostgres(children, folder, password, undefined, nameOnShard(shard, 'postgres')),
  } = options;
  const [{ databaseUrl, brokers }, ...otherUrls] = await Promise.all([
    startParts(password),
    ...numbers(count)
      .slice(1)
      .map((shard) => startDatabase(shard, password)),
  ]);
  const shards = [databaseUrl, ...otherUrls].map((url, i): Shard => ({
    number: i + 1,
    databaseUrl: url,
    processes: [],
  }));

  const granting = (granted: string[], { number, databaseUrl }: Shard): Environment => {
    const all = { ...keys, DATABASE_URL: databaseUrl, KAFKA_BROKERS: brokers, CROUPIER_SHARD: String(number) };
    return Object.fromEntries(Object.entries(all).filter(([name]) => granted.includes(name) || !isSecret(name)));
  };
  const probes: Record<string, string> = {};
  const serve = async (service: keyof typeof GRANTS, replica: number, number = FIRST_SHARD) => {
    const shard = shards[number - 1];
    if (!shard) throw new Error(`the cluster has no shard ${number}`);
    const ownPort = service === 'gateway' && replica === 1 ? port : await freePort();
    const [name, url] = [nameOnShard(number, `${service}-${replica}`), `http://${LOOPBACK}:${ownPort}`];
    if (service !== 'gateway' && !shard.processes.includes(name)) shard.processes.push(name);
    await children.start({
      name,
      command: process.execPath,
      args: [CROUPIER, 'serve', service, '--port', String(ownPort)],
      options: { env: tuned(service, granting(GRANTS[service], shard)) },
      logFile: join(folder, `${name}.log`),
      isReady: () => answersOk(`${url}/health/ready`),
    });
    return (probes[name] = url);
  };
  const migrate = (shard: Shard) =>
    run(process.execPath, [CROUPIER, 'migrate', '--shard', String(shard.number)], {
      env: granting(['DATABASE_URL'], shard),
    });
  const serveAll = (service: keyof typeof GRANTS, shard?: number) =>
    Promise.all(numbers(replicas).map((replica) => serve(service, replica, shard)));
  const serveShard = ({ number }: Shard) => Promise.all(SHARD_SERVICES.map((service) => serveAll(service, number)));

  // One by one, since the first also makes the topics that all share.
  for (const shard of shards) await migrate(shard);
  await Promise.all(shards.map(serveShard));
  const urls = await serveAll('gateway');
  const enlist = (shard: number, weight: number) => enlistShard({ url: urls[0] ?? '', operatorKey }, shard, weight);
  keepShardCount(folder, count);
  for (const { number } of shards.slice(1)) await enlist(number, 1);

  const addShard = async (weight = 1) => {
    const number = shards.length + 1;
    const shard: Shard = { number, databaseUrl: await startDatabase(number, password), processes: [] };
    shards.push(shard);
    await migrate(shard);
    await serveShard(shard);
    keepShardCount(folder, number);
    await enlist(number, weight);
    return shard;
  };
  const auditorKey = keys.CROUPIER_AUDITOR_KEY ?? '';
  return { urls, operatorKey, auditorKey, probes, databaseUrl, brokers, shards, serve, addShard };
}

const numbers = (count: number) => Array.from({ length: count }, (_, i) => i + 1);

async function startOneOfEach(children: Children, { folder, running }: ClusterOptions, password: string) {
  const [databaseUrl, brokers] = await Promise.all([
    running?.databaseUrls?.[0] ?? startPostgres(children, folder, password),
    running?.brokers ?? startKafka(children, folder),
  ]);
  return { databaseUrl, brokers };
}
