import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Children } from './child.js';
import { fetchJars } from './jars.js';
import { accepts, freePort, LOOPBACK } from './loopback.js';
import { run } from './run.js';

export interface KafkaExtras {
  /** One more listener, such as `SASL_SSL://127.0.0.1:9094`. */
  readonly listener?: string;
  readonly properties?: Record<string, string>;
  /** For the tool that formats its storage, which is where the first SCRAM users are made. */
  readonly formatFlags?: string[];
}

/** Starts one Apache Kafka node, both broker and controller, on free loopback ports, and gives its address. */
export async function startKafka(children: Children, folder: string, extras: KafkaExtras = {}): Promise<string> {
  const jars = await fetchJars();
  const archive = classArchive(`${jars}.jsa`);
  const java = ['-cp', join(jars, '*'), '-Xms256m', '-Xmx512m', '-Dlog4j2.level=INFO'];
  const home = join(folder, 'kafka');
  const [port, controllerPort] = [await freePort(), await freePort()];
  const properties = {
    'node.id': 1,
    'process.roles': 'broker,controller',
    listeners: [`PLAINTEXT://${LOOPBACK}:${port}`, `CONTROLLER://${LOOPBACK}:${controllerPort}`, extras.listener ?? []]
      .flat()
      .join(),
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
    ...extras.properties,
  };
  mkdirSync(home, { recursive: true });
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  writeFileSync(join(home, 'server.properties'), lines.join(''));

  if (!existsSync(join(home, 'data/meta.properties'))) {
    const format = [
      'format',
      `--cluster-id=${randomBytes(16).toString('base64url')}`,
      '--config=server.properties',
      ...(extras.formatFlags ?? []),
    ];
    await run('java', [...java, ...(archive.keep ? [] : [archive.flag]), 'kafka.tools.StorageTool', ...format], {
      cwd: home,
    });
  }
  await children.start({
    name: 'kafka',
    command: 'java',
    args: [...java, archive.flag, 'kafka.Kafka', 'server.properties'],
    options: { cwd: home },
    logFile: join(folder, 'kafka.log'),
    onStopped: archive.keep,
    isReady: () => accepts(port),
  });
  return `${LOOPBACK}:${port}`;
}

/** The first broker to stop saves the classes that it has loaded, and later ones start from them with a third less CPU. */
function classArchive(file: string): { flag: string; keep?: () => void } {
  if (existsSync(file)) return { flag: `-XX:SharedArchiveFile=${file}` };
  const draft = `${file}.${process.pid}`;
  return { flag: `-XX:ArchiveClassesAtExit=${draft}`, keep: () => existsSync(draft) && renameSync(draft, file) };
}
