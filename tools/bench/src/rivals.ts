/** What the cluster is measured beside, on its PostgreSQL. */
import { answersOk, type Children, type Cluster, CROUPIER, freePort, LOOPBACK, ROOT } from '@croupier/cluster';
import { join } from 'node:path';
import { withClient } from './bench-cluster.js';
import type { Side } from './turns.js';

/** `script` is a server that takes its port as its argument and DATABASE_URL, and needs `pg` from the project. */
export async function startBaseline(
  children: Children,
  folder: string,
  { databaseUrl }: Cluster,
  script = join(ROOT, 'tools/bench/dist/baseline.js'),
): Promise<Side> {
  const port = await freePort();
  await children.start({
    name: 'baseline',
    command: process.execPath,
    args: [script, String(port)],
    options: { env: { DATABASE_URL: databaseUrl }, cwd: ROOT },
    logFile: join(folder, 'baseline.log'),
    isReady: () => answersOk(`http://${LOOPBACK}:${port}`),
  });
  return { port, parts: ['baseline'], probes: [] };
}

/** `croupier start` with a database of its own, and no broker. */
export async function startOneProcess(children: Children, folder: string, cluster: Cluster): Promise<Side> {
  await withClient(cluster.databaseUrl, (client) => client.query('CREATE DATABASE one_process'));
  const [port, databaseUrl] = [await freePort(), cluster.databaseUrl.replace(/\w+$/, 'one_process')];
  const probe = `http://${LOOPBACK}:${port}/health/ready`;
  await children.start({
    name: 'one process',
    command: process.execPath,
    args: [CROUPIER, 'start', '--port', String(port), '--data-dir', join(folder, 'one-process')],
    options: { env: { ...process.env, DATABASE_URL: databaseUrl, CROUPIER_OPERATOR_KEY: cluster.operatorKey } },
    logFile: join(folder, 'one-process.log'),
    isReady: () => answersOk(probe),
  });
  return { port, databaseUrl, parts: ['one process'], probes: [probe] };
}
