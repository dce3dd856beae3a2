import {
  answersOk,
  type Children,
  type Cluster,
  CROUPIER,
  freePort,
  LOOPBACK,
  nameOnShard,
  startCluster,
  startKafkaNodes,
  startPostgres,
} from '@croupier/cluster';
import { KafkaBus, Requester } from '@croupier/messaging';
import { type Admin, createClient, withAdmin } from '@croupier/messaging/kafka-client';
import { connectWorker } from '@croupier/threads';
import type { BirpcReturn } from 'birpc';
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { CROUPIER_CURRENCIES } from '../play/player.js';
import { HttpCasino } from './http-casino.js';
import type { WireCalls } from './wires.worker.js';

export const PARTITIONS = 6;
const POLL_MS = 200;
const GIVE_UP_MS = 600_000;

export async function until(what: string, holds: () => Promise<boolean>): Promise<void> {
  for (const giveUpAt = performance.now() + GIVE_UP_MS; !(await holds().catch(() => false)); await sleep(POLL_MS)) {
    if (performance.now() > giveUpAt) throw new Error(`gave up waiting until ${what}`);
  }
}

/** Kafka moves leaders by itself some minutes after a broker is back, and any one request can meet that. */
export async function retrying<Result>(what: string, attempt: () => Promise<Result>): Promise<Result> {
  let result!: Result;
  await until(what, async () => {
    result = await attempt();
    return true;
  });
  return result;
}

export interface RigPlan {
  readonly folder: string;
  readonly brokers: number;
  readonly replicas: number;
  /** At the start. */
  readonly shards: number;
}

/** A cluster to break: its processes, the wires between them, and a way in that no fault cuts. */
export class Rig {
  readonly casino: HttpCasino;

  private constructor(
    readonly plan: RigPlan,
    readonly children: Children,
    readonly cluster: Cluster,
    readonly bus: KafkaBus,
    private readonly direct: { databaseUrls: string[]; brokers: string[] },
    private readonly wires: BirpcReturn<WireCalls>,
    private readonly thread: Worker,
  ) {
    const gateways = () =>
      Object.entries(cluster.probes).flatMap(([name, url]) => (name.startsWith('gateway') ? url : []));
    this.casino = new HttpCasino(gateways, cluster.operatorKey);
  }

  static async start(children: Children, plan: RigPlan): Promise<Rig> {
    const { folder, replicas, shards } = plan;
    const thread = new Worker(new URL('./wires.worker.js', import.meta.url));
    const wires = connectWorker<WireCalls>(thread);
    const wire = async (name: string, to: number) => {
      const from = await freePort();
      await wires.lay(name, from, to);
      return from;
    };
    const direct = { databaseUrls: [] as string[], brokers: [] as string[] };
    const startDatabase = async (shard: number, password: string) => {
      const url = new URL(await startPostgres(children, folder, password, undefined, nameOnShard(shard, 'postgres')));
      direct.databaseUrls[shard - 1] = url.href;
      url.port = String(await wire('postgres', Number(url.port)));
      return url.href;
    };
    const startParts = async (password: string) => {
      const nodes = [];
      for (let i = 0; i < plan.brokers; i++) {
        const port = await freePort();
        nodes.push({ port, wired: `${LOOPBACK}:${await wire('kafka', port)}` });
      }
      const extras = nodes.map(({ port, wired }) => ({
        listener: `WIRED://${LOOPBACK}:${port}`,
        advertised: `WIRED://${wired}`,
        properties: { 'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,WIRED:PLAINTEXT' },
      }));
      const [databaseUrl, brokers] = await Promise.all([
        startDatabase(1, password),
        startKafkaNodes(children, folder, extras),
      ]);
      direct.brokers = brokers;
      await until('every broker has joined', async () => {
        const { brokers } = await withAdmin(createClient(direct), (admin) => admin.describeCluster());
        return brokers.length === plan.brokers;
      });
      return { databaseUrl, brokers: nodes.map(({ wired }) => wired).join() };
    };
    // All clients come from one address.
    const environment = {
      ...process.env,
      CROUPIER_CURRENCIES,
      CROUPIER_RATE_LIMIT: '1000000',
      CROUPIER_TOPIC_PARTITIONS: String(PARTITIONS),
    };
    const cluster = await startCluster(children, {
      port: await freePort(),
      folder,
      replicas,
      shards,
      environment,
      startParts,
      startDatabase,
    });
    return new Rig(plan, children, cluster, await KafkaBus.connect(direct), direct, wires, thread);
  }

  /** The names of all services' processes, or of those that begin with something. */
  replicasOf(start = ''): string[] {
    return Object.keys(this.cluster.probes)
      .filter((name) => name.startsWith(start))
      .sort();
  }

  /** Its services and its PostgreSQL. The gateways are no shard's. */
  processesOf(shard: number): string[] {
    const running = this.cluster.shards[shard - 1]?.processes.filter((name) => name in this.cluster.probes);
    return [...(running ?? []), nameOnShard(shard, 'postgres')];
  }

  /** Callers are not told this, so it is asked of the first shard's wallet. */
  async shardsOf(keys: readonly string[]): Promise<number[]> {
    const requester = await Requester.start(this.bus, 10_000);
    const ask = (playerId: string) =>
      retrying('a placement is read', async () => {
        const answer = await requester.query('wallet', 'placement', { playerId });
        if (!('value' in answer) || answer.value === null) throw new Error('no placement');
        return answer.value;
      });
    return Promise.all(keys.map(ask)).finally(() => requester.stop());
  }

  async remove(name: string): Promise<void> {
    delete this.cluster.probes[name];
    await this.children.remove(name);
  }

  cut(wire: 'kafka' | 'postgres'): Promise<void> {
    return this.wires.cut(wire);
  }

  admin<Result>(work: (admin: Admin) => Promise<Result>): Promise<Result> {
    return withAdmin(createClient(this.direct), work);
  }

  /** Every process is ready, and every partition has all its replicas in sync. */
  async isWhole(): Promise<boolean> {
    const ready = await Promise.all(Object.values(this.cluster.probes).map((url) => answersOk(`${url}/health/ready`)));
    if (!ready.every(Boolean)) return false;
    const { topics } = await this.admin((admin) => admin.fetchTopicMetadata());
    return topics.every(({ partitions }) => partitions.every(({ isr }) => isr.length === this.plan.brokers));
  }

  /** The `croupier` command, as an operator would run it. */
  croupier(...args: string[]): Promise<{ status: number | null; stdout: string; stderr: string }> {
    const env = {
      ...process.env,
      ...Object.fromEntries(
        this.direct.databaseUrls.map((url, i) => [
          i === 0 ? 'DATABASE_URL' : `CROUPIER_SHARD_${i + 1}_DATABASE_URL`,
          url,
        ]),
      ),
      KAFKA_BROKERS: this.direct.brokers.join(),
      CROUPIER_AUDITOR_KEY: this.cluster.auditorKey,
      CROUPIER_TOPIC_PARTITIONS: String(PARTITIONS),
    };
    return new Promise((resolve) => {
      const child = execFile(
        process.execPath,
        [CROUPIER, ...args],
        { env, maxBuffer: 2 ** 26 },
        (_error, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
      );
    });
  }

  async stop(): Promise<void> {
    this.casino.cutConnections();
    await this.bus.close();
    await this.children.stop();
    await this.thread.terminate();
  }
}
