import { codeOf } from '@croupier/errors';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.js';
import { run } from './run.js';

/**
 * The interpreter of a virtual environment that has these packages, each given as `name==version`. pip installs them the
 * first time. The environment is moved once it is whole, so run a package with `-m` and not by its script.
 */
export async function pythonWith(...packages: `${string}==${string}`[]): Promise<string> {
  const version = spawnSync('python3', ['--version'], { encoding: 'utf8' }).stdout;
  const name = createHash('sha256')
    .update([version, ...packages].join('\n'))
    .digest('hex')
    .slice(0, 12);
  const folder = join(ROOT, '.cache', `python-${name}`);
  const python = join(folder, 'bin/python');
  if (existsSync(folder)) return python;

  const draft = `${folder}.${process.pid}`;
  try {
    await run('python3', ['-m', 'venv', draft]);
    await run(join(draft, 'bin/python'), ['-m', 'pip', 'install', '--quiet', '--no-input', ...packages]);
    renameSync(draft, folder);
  } catch (error) {
    // Another run has made it meanwhile.
    if (codeOf(error) !== 'ENOTEMPTY') throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return python;
}
