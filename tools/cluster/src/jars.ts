import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.js';
import { run } from './run.js';

const POM = join(ROOT, 'tools/cluster/kafka/pom.xml');

/** The folder of Apache Kafka's jars, which Maven fetches the first time. */
export async function fetchJars(): Promise<string> {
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
