import { messageOf } from '@croupier/errors';
import { Command } from 'commander';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Children } from './child.js';
import { type Cluster, startCluster } from './cluster.js';
import { exitOnBadArguments, supervising, wholeNumber } from './command-line.js';

const MAX_SHARDS = 16;

const {
  port,
  dataDir,
  replicas,
  shards,
  databaseUrl: databaseUrls = [],
  brokers,
} = new Command('npm run cluster --')
  .description('Run PostgreSQL, Apache Kafka and one process for each service, on loopback')
  .option('--port <number>', "the gateway's port", wholeNumber(1, 65_535), 8080)
  .option('--data-dir <folder>', 'where data, keys and logs are kept', '.croupier-cluster')
  .option('--replicas <number>', 'how many of each service', wholeNumber(1, 4), 1)
  .option(
    '--shards <number>',
    'how many shards, each with its own PostgreSQL (default: as before, or 1)',
    wholeNumber(1, MAX_SHARDS),
  )
  .option('--database-url <urls...>', 'use these databases, one for each shard, and start no PostgreSQL for them')
  .option('--brokers <addresses>', 'use these brokers, and start no Kafka')
  .exitOverride(exitOnBadArguments)
  .parse()
  .opts<{
    port: number;
    dataDir: string;
    replicas: number;
    shards?: number;
    databaseUrl?: string[];
    brokers?: string;
  }>();

// npm runs scripts from the package's root; a relative folder is meant from where the person stands.
const folder = resolve(process.env.INIT_CWD ?? '.', dataDir);
const manifest = join(folder, 'cluster.json');
let cluster: Cluster | undefined;

const children = new Children((name) => {
  console.error(`${name} had died and was started again; see ${join(folder, `${name}.log`)}`);
  writeManifest();
});

function writeManifest(): void {
  if (!cluster) return;
  const { urls, probes, databaseUrl, brokers, shards } = cluster;
  const text = JSON.stringify({ urls, probes, databaseUrl, brokers, shards, pids: children.pids }, null, 2);
  writeFileSync(`${manifest}.new`, `${text}\n`, { mode: 0o600 });
  renameSync(`${manifest}.new`, manifest);
}

let adding = Promise.resolve();

function addShard(): void {
  adding = adding.then(async () => {
    try {
      if (cluster?.shards.length === MAX_SHARDS) throw new Error(`a cluster has at most ${MAX_SHARDS} shards`);
      const added = await cluster?.addShard();
      writeManifest();
      console.log(`Shard ${added?.number} was added`);
    } catch (error) {
      console.error(`No shard was added: ${messageOf(error)}`);
    }
  });
}

/** A key that the operator has set is not ours to print. */
const shown = (name: string, key: string) =>
  process.env[name] || process.env[`${name}_FILE`] ? `as set in ${name}` : key;

await supervising(children, async () => {
  console.error('Starting PostgreSQL, Kafka and the services…');
  const running = { databaseUrls, brokers };
  cluster = await startCluster(children, { port, folder, replicas, shards, running, environment: process.env });
  writeManifest();
  process.on('SIGUSR2', addShard);
  process.on('exit', () => rmSync(manifest, { force: true }));
  console.log(`Croupier is ready at ${cluster.urls.join(' and ')}

API docs      ${cluster.urls[0]}/docs
Auditor key   ${shown('CROUPIER_AUDITOR_KEY', cluster.auditorKey)}
Operator key  ${shown('CROUPIER_OPERATOR_KEY', cluster.operatorKey)}
Kafka         ${cluster.brokers}
Logs          ${folder}
Details       ${manifest} (each shard's database, and process ids)`);
});
