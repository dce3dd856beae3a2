import { answersOk, CROUPIER, endWithThisProcess, freePort, ROOT } from '@croupier/cluster';
import { connectPostgres, openEmbedded } from '@croupier/storage';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Api } from './api.js';
import { cleanEnvironment, croupier, scratchFolder } from './cli.js';
import { copyEmptyStore } from './empty-store.js';
import { Contract } from './contract.js';
import { newDatabase, prefixOn, SHARED_BROKERS } from './shared-servers.js';
import { eventsIn } from './signed-log.js';
import { eventually, sleep } from './wait.js';

/** A test's embedded store lives too briefly to repay the optimising compiler. */
export const QUICK_WASM = ['--no-wasm-tier-up', '--no-wasm-dynamic-tiering'];

export const onCluster = globalThis.MODE === 'cluster';

/** Croupier as a user runs it: `croupier start` in the embedded suite, `npm run cluster` in the other. */
export class System {
  scratch = scratchFolder();
  folder = this.scratch.path('data');
  output = '';
  api: Api;
  process;
  port;
  #databaseUrls = [];

  /**
   * With `fromNothing`, the embedded server makes its own store, as on a user's first start. With a `DATABASE_URL` in
   * `env`, it is `croupier start` on the test's own parts, in either suite. A cluster uses the run's shared servers, but
   * for those in `own`: name a server there if the test kills it, freezes it, sets its clock or reads its files.
   */
  constructor(
    public options: {
      env?: Record<string, string>;
      replicas?: number;
      /** Only on a cluster. */
      shards?: number;
      /** How many more `addShard` may add. */
      spareShards?: number;
      args?: string[];
      fromNothing?: boolean;
      own?: ('postgres' | 'kafka')[];
    } = {},
  ) {}

  /** `through` is a command to start it by, such as `npm start --`. */
  async start(through = undefined) {
    const { env, replicas = 1, shards, spareShards = 0, args = [], fromNothing, own = [] } = this.options;
    const asCluster = onCluster && !env?.DATABASE_URL;
    if (!onCluster && !fromNothing && !existsSync(this.folder)) await copyEmptyStore(join(this.folder, 'store'));
    this.port ??= await freePort();
    const flags = ['--port', String(this.port), '--data-dir', this.folder, ...args];
    const settings = {
      CROUPIER_RATE_LIMIT: '1000000',
      CROUPIER_TOPIC_PARTITIONS: '4',
      CROUPIER_DRAND_URL: 'off',
      ...env,
    };
    if (asCluster) flags.push('--replicas', String(replicas));
    if (asCluster && shards) flags.push('--shards', String(shards));
    if (asCluster && !own.includes('postgres')) {
      while (this.#databaseUrls.length < (shards ?? 1) + spareShards) this.#databaseUrls.push(await newDatabase());
      flags.push('--database-url', ...this.#databaseUrls);
    }
    if (asCluster && !own.includes('kafka')) {
      flags.push('--brokers', SHARED_BROKERS);
      Object.assign(settings, { CROUPIER_TOPIC_PREFIX: prefixOn(SHARED_BROKERS) });
    }
    const direct = asCluster ? [join(ROOT, 'tools/cluster/dist/main.js')] : [...QUICK_WASM, CROUPIER, 'start'];
    const [program, ...command] = through ?? [process.execPath, ...direct];
    this.process = spawn(program, [...command, ...flags], {
      env: { ...cleanEnvironment, ...settings },
      detached: true,
    });
    endWithThisProcess(this.process);
    const from = this.output.length;
    for (const stream of [this.process.stdout, this.process.stderr]) stream.on('data', (text) => (this.output += text));
    while (!/Operator key .*\n/.test(this.output.slice(from))) {
      if (!this.running) throw new Error(`Croupier did not start:\n${this.output.slice(from)}`);
      await sleep(50);
    }
    const urls = asCluster ? this.manifest.urls : [`http://127.0.0.1:${this.port}`];
    this.api ??= new Api(this.keys.CROUPIER_OPERATOR_KEY, await Contract.of(urls[0]));
    this.api.urls = urls;
  }

  get running() {
    return this.process !== undefined && this.process.exitCode === null && this.process.signalCode === null;
  }

  get keys() {
    return JSON.parse(readFileSync(join(this.folder, 'keys.json'), 'utf8'));
  }

  get manifest() {
    return JSON.parse(readFileSync(join(this.folder, 'cluster.json'), 'utf8'));
  }

  get logs() {
    const files = readdirSync(this.folder).filter((name) => name.endsWith('.log'));
    return [this.output, ...files.map((name) => readFileSync(join(this.folder, name), 'utf8'))].join('\n');
  }

  async stop(signal = 'SIGTERM') {
    if (!this.running) return undefined;
    this.process.kill(signal);
    return (await once(this.process, 'exit'))[0];
  }

  /** kill -9, then a restart. On the cluster it hits the processes whose names match, and the cluster restarts them. */
  async crash(names = /./) {
    if (!onCluster) {
      await this.stop('SIGKILL');
      return this.start();
    }
    const victims = Object.entries<number>(this.manifest.pids).filter(([name]) => names.test(name));
    for (const [, pid] of victims) process.kill(pid, 'SIGKILL');
    await eventually(() => victims.forEach(([name, pid]) => expect(this.manifest.pids[name] ?? pid).not.toBe(pid)));
    await this.ready();
  }

  /** The process ids of a shard's services. */
  pidsOf(shard) {
    const { shards, pids } = this.manifest;
    return shards[shard - 1].processes.map((name) => pids[name]);
  }

  /** Keeps a shard's services frozen while `work` runs. */
  async whileFrozen(shard, work) {
    const pids = this.pidsOf(shard);
    for (const pid of pids) process.kill(pid, 'SIGSTOP');
    try {
      return await work();
    } finally {
      for (const pid of pids) process.kill(pid, 'SIGCONT');
    }
  }

  /** kill -9 of all of a shard's services. It resolves when they are back. */
  async crashShard(shard) {
    const { shards, probes } = this.manifest;
    const { processes } = shards[shard - 1];
    await this.crash(new RegExp(`^(${processes.join('|')})$`));
    for (const name of processes)
      await eventually(async () => expect(await answersOk(`${probes[name]}/health/ready`)).toBe(true));
  }

  /** Adds the next shard while the cluster runs, with weight 1. It needs `spareShards`, or a PostgreSQL of its own. */
  async addShard() {
    const from = this.output.length;
    this.process.kill('SIGUSR2');
    while (this.running && !/hard .*was added.*\n/.test(this.output.slice(from))) await sleep(50);
    expect(this.output.slice(from)).toMatch(/Shard \d+ was added/);
    this.options = { ...this.options, shards: this.manifest.shards.length, spareShards: 0 };
  }

  /** The settings by which a command reaches every shard's database. */
  get databases() {
    const [first, ...others] = this.manifest.shards;
    const urls = others.map(({ number, databaseUrl }) => [`CROUPIER_SHARD_${number}_DATABASE_URL`, databaseUrl]);
    return { DATABASE_URL: first.databaseUrl, ...Object.fromEntries(urls) };
  }

  async restartWith(env) {
    await this.stop();
    this.options = { ...this.options, env: { ...this.options.env, ...env } };
    await this.start();
  }

  async ready() {
    for (const url of this.api.urls) {
      await eventually(async () => expect((await this.api.fetch(`${url}/health/ready`)).status).toBe(200));
    }
  }

  /** The embedded store takes one process at a time, so its server is stopped while `work` has it. */
  async withStore(work) {
    if (onCluster || !this.running) return work();
    await this.stop();
    try {
      return await work();
    } finally {
      await this.start();
    }
  }

  withDatabase(work, shard = 1) {
    return this.withStore(async () => {
      const database = onCluster
        ? connectPostgres(this.manifest.shards[shard - 1].databaseUrl)
        : await openEmbedded(join(this.folder, 'store'));
      try {
        return await work(database);
      } finally {
        await database.close();
      }
    });
  }

  /** `croupier reconcile` or `rebuild`, over all shards. */
  onStore(...command) {
    return this.withStore(async () => {
      const { status, stdout, stderr } = onCluster
        ? await croupier([...command, '--json'], this.databases)
        : await croupier([...command, '--json', '--data-dir', this.folder]);
      if (status === 2) throw new Error(stderr);
      return { status, ...JSON.parse(stdout) };
    });
  }

  /** One more replica of a service, beside the cluster's own. */
  async serveAnother(service) {
    const [port, { databaseUrl, brokers }] = [await freePort(), this.manifest];
    const env = {
      ...cleanEnvironment,
      ...this.options.env,
      ...this.keys,
      DATABASE_URL: databaseUrl,
      KAFKA_BROKERS: brokers,
      CROUPIER_TOPIC_PREFIX: prefixOn(brokers),
    };
    const replica = spawn(process.execPath, [CROUPIER, 'serve', service, '--port', String(port)], {
      env,
      stdio: 'ignore',
      detached: true,
    });
    endWithThisProcess(replica);
    const exited = once(replica, 'exit');
    await eventually(async () => expect((await fetch(`http://127.0.0.1:${port}/health/ready`)).status).toBe(200));
    return { url: `http://127.0.0.1:${port}`, pid: replica.pid, stop: () => replica.kill() && exited };
  }

  get asAuditor() {
    return { CROUPIER_AUDITOR_KEY: this.keys.CROUPIER_AUDITOR_KEY };
  }

  async export(keys = this.keys) {
    const file = this.scratch.write('');
    const exported = await croupier(['export', '--url', this.api.urls[0], '--out', file], {
      CROUPIER_AUDITOR_KEY: keys.CROUPIER_AUDITOR_KEY,
    });
    expect(exported).toMatchObject({ status: 0 });
    const text = readFileSync(file, 'utf8');
    this.api.contract.checkExport(text);
    return { file, text, events: eventsIn(text) };
  }

  /** Exports, replays, and expects no finding. */
  async audit() {
    const { file, events } = await this.export();
    const { status, stdout } = await croupier(['replay', file, '--json']);
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({ ok: true, findings: [] });
    expect(status).toBe(0);
    return { ...report, events };
  }
}

/** One system for a test file. */
export function useSystem(options: System['options'] & { through?: string[] } = {}) {
  const system = new System(options);
  beforeAll(() => system.start(options.through));
  afterAll(async () => {
    await system.stop();
    system.scratch.remove();
    expect(system.api?.contract.breaches ?? []).toEqual([]);
  });
  return system;
}
