import { createHash, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Children } from './child.js';
import { accepts, freePort, LOOPBACK } from './loopback.js';
import { ROOT } from './paths.js';
import { run } from './run.js';

const POM = join(ROOT, 'tools/cluster/kafka/pom.xml');

/** Starts one Apache Kafka node, both broker and controller, on free loopback ports, and gives its address. */
export async function startKafka(children: Children, folder: string): Promise<string> {
  const java = ['-cp', join(await fetchJars(), '*'), '-Xms256m', '-Xmx512m', '-Dlog4j2.level=INFO'];
  const home = join(folder, 'kafka');
  const [port, controllerPort] = [await freePort(), await freePort()];
  const properties = {
    'node.id': 1,
    'process.roles': 'broker,controller',
    listeners: `PLAINTEXT://${LOOPBACK}:${port},CONTROLLER://${LOOPBACK}:${controllerPort}`,
    'controller.listener.names': 'CONTROLLER',
    'controller.quorum.voters': `1@${LOOPBACK}:${controllerPort}`,
    // Relative to `cwd`, so that no character of the folder's name needs escaping here.
    'log.dirs': 'data',
    'auto.create.topics.enable': false,
    'group.initial.rebalance.delay.ms': 0,
    'offsets.topic.num.partitions': 1,
    'offsets.topic.replication.factor': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
  };
  mkdirSync(home, { recursive: true });
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  writeFileSync(join(home, 'server.properties'), lines.join(''));

  if (!existsSync(join(home, 'data/meta.properties'))) {
    const format = ['format', `--cluster-id=${randomBytes(16).toString('base64url')}`, '--config=server.properties'];
    await run('java', [...java, 'kafka.tools.StorageTool', ...format], { cwd: home });
  }
  await children.start({
    name: 'kafka',
    command: 'java',
    args: [...java, 'kafka.Kafka', 'server.properties'],
    options: { cwd: home },
    logFile: join(folder, 'kafka.log'),
    isReady: () => accepts(port),
  });
  return `${LOOPBACK}:${port}`;
}

async function fetchJars(): Promise<string> {
  const jars = join(
    ROOT,
    '.cache',
    `kafka-${createHash('sha256').update(readFileSync(POM)).digest('hex').slice(0, 12)}`,
  );
  if (existsSync(jars)) return jars;
  console.error("Fetching Apache Kafka's jars with Maven…");
  const draft = `${jars}.${process.pid}`;
  await run('mvn', [
    '--batch-mode',
    '--quiet',
    '--file',
    POM,
    'dependency:copy-dependencies',
    `-DoutputDirectory=${draft}`,
  ]);
  // Another run may have fetched them meanwhile.
  if (existsSync(jars)) rmSync(draft, { recursive: true });
  else renameSync(draft, jars);
  return jars;
}
