/** The system programs that the cluster and the tests need, and how to get them. */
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
  { name: 'Maven', apt: 'maven', brew: 'maven', isPresent: () => programPath('mvn') !== undefined },
];

/** Debian keeps servers in /usr/sbin, which only root has on the PATH. */
export function programPath(...names: string[]): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export function chromiumPath(): string | undefined {
  return programPath('chromium', 'chromium-browser', 'google-chrome');
}

function onPath(name: string, apt = name, brew = apt): Program {
  return { name, apt, brew, isPresent: () => programPath(name) !== undefined };
}

/** Each is needed by a few tests only. */
export const TEST_PROGRAMS = {
  chromium: { name: 'Chromium', apt: 'chromium', brew: 'chromium', isPresent: () => chromiumPath() !== undefined },
  faketime: onPath('faketime', 'faketime', 'libfaketime'),
  go: { ...onPath('go', 'golang-go', 'go'), name: 'Go' },
  nginx: onPath('nginx'),
  pgbouncer: onPath('pgbouncer'),
  promtool: onPath('promtool', 'prometheus'),
  python: {
    name: 'Python 3',
    apt: 'python3-venv',
    brew: 'python',
    // Debian's Python cannot make a virtual environment without that package.
    isPresent: () => spawnSync('python3', ['-c', 'import ensurepip']).status === 0,
  },
  'ssh-agent': onPath('ssh-agent', 'openssh-client', 'openssh'),
  strace: onPath('strace'),
} satisfies Record<string, Program>;

export function missingPrograms(): Program[] {
  return PROGRAMS.filter((program) => !program.isPresent());
}

export function installCommand(programs: readonly Program[]): string {
  if (process.platform === 'darwin') return `brew install ${programs.map(({ brew }) => brew).join(' ')}`;
  const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
  const packages = programs.map(({ apt }) => apt).join(' ');
  return `${sudo}apt-get update && ${sudo}apt-get install -y --no-install-recommends ${packages}`;
}

export function describeMissing(programs: readonly Program[]): string {
  return `${programs.map(({ name }) => name).join(', ')} not found. To install: ${installCommand(programs)}`;
}
