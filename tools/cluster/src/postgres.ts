import { UsageError } from '@croupier/errors';
import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Children } from './child.js';
import { freePort, LOOPBACK } from './loopback.js';
import { postgresFolder } from './programs.js';
import { run } from './run.js';

const USER = 'croupier';

/** Starts PostgreSQL on a free loopback port, with its durable defaults, and gives its URL. Its folder and log have its name. */
export async function startPostgres(
  children: Children,
  folder: string,
  password: string,
  env?: NodeJS.ProcessEnv,
  name = 'postgres',
): Promise<string> {
  const programs = postgresFolder();
  if (programs === undefined) throw new UsageError("PostgreSQL's server was not found");
  const home = join(folder, name);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const { path, inherit, ...owner } = reach(home);
  const options = { ...owner, cwd: '/' };

  if (!existsSync(join(home, 'data'))) {
    rmSync(join(home, 'data.new'), { recursive: true, force: true });
    writeFileSync(join(home, 'password'), password);
    const login = ['--username', USER, '--auth', 'scram-sha-256', '--pwfile', `${path}/password`];
    const locale = ['--encoding', 'UTF8', '--locale', 'C'];
    await run(join(programs, 'initdb'), ['-D', `${path}/data.new`, ...login, ...locale], { ...options, inherit });
    rmSync(join(home, 'password'));
    renameSync(join(home, 'data.new'), join(home, 'data'));
  }

  const port = String(await freePort());
  await children.start({
    name,
    command: join(programs, 'postgres'),
    args: ['-D', `${path}/data`, '-h', LOOPBACK, '-p', port, '-k', '', '-c', 'max_connections=300'],
    logFile: join(folder, `${name}.log`),
    options: { ...options, env },
    inherit,
    // Its "fast" shutdown. SIGTERM would wait for every client to leave.
    stopSignal: 'SIGINT',
    isReady: () =>
      run(join(programs, 'pg_isready'), ['-h', LOOPBACK, '-p', port, '-U', USER]).then(
        () => true,
        () => false,
      ),
  });
  return `postgres://${USER}:${password}@${LOOPBACK}:${port}/postgres`;
}

/**
 * PostgreSQL will not run as root, and another user usually cannot walk down to a folder of root's. So it runs as
 * `nobody` and gets the folder as an open descriptor, which spares us loosening any folder above it.
 */
function reach(home: string): { path: string; inherit?: number; uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return { path: home };
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  const [uid, gid] = [id('-u'), id('-g')];
  chownSync(home, uid, gid);
  return { path: '/proc/self/fd/3', inherit: openSync(home, 'r'), uid, gid };
}
