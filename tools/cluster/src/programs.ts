/** The system programs that the cluster needs, and how to get them. */
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const MIN_JAVA = 17;
/** Debian keeps the server's programs off the PATH. */
const DEBIAN_POSTGRES = '/usr/lib/postgresql';

export interface Program {
  readonly name: string;
  readonly apt: string;
  readonly brew: string;
  isPresent(): boolean;
}

export function postgresFolder(): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const debian = versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(DEBIAN_POSTGRES, version, 'bin'));
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...debian];
  return folders.find((folder) => ['initdb', 'postgres', 'pg_isready'].every((name) => existsSync(join(folder, name))));
}

function javaVersion(): number {
  const { error, stderr } = spawnSync('java', ['-version'], { encoding: 'utf8' });
  return error ? 0 : Number(/version "(\d+)/.exec(stderr)?.[1] ?? 0);
}

const PROGRAMS: readonly Program[] = [
  { name: 'PostgreSQL', apt: 'postgresql', brew: 'postgresql', isPresent: () => postgresFolder() !== undefined },
  {
    name: `Java ${MIN_JAVA}`,
    apt: 'default-jre-headless',
    brew: 'openjdk',
    isPresent: () => javaVersion() >= MIN_JAVA,
  },
  { name: 'Maven', apt: 'maven', brew: 'maven', isPresent: () => !spawnSync('mvn', ['--version']).error },
];

export function chromiumPath(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Only the browser tests need it. */
export const CHROMIUM: Program = {
  name: 'Chromium',
  apt: 'chromium',
  brew: 'chromium',
  isPresent: () => chromiumPath() !== undefined,
};

export function missingPrograms(): Program[] {
  return PROGRAMS.filter((program) => !program.isPresent());
}

export function installCommand(programs: readonly Program[]): string {
  if (process.platform === 'darwin') return `brew install ${programs.map(({ brew }) => brew).join(' ')}`;
  const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
  return `${sudo}apt-get update && ${sudo}apt-get install -y ${programs.map(({ apt }) => apt).join(' ')}`;
}

export function describeMissing(programs: readonly Program[]): string {
  return `${programs.map(({ name }) => name).join(', ')} not found. To install: ${installCommand(programs)}`;
}
