import { ROOT } from '@croupier/cluster';
import { openEmbedded } from '@croupier/storage';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

const { version } = JSON.parse(readFileSync(join(ROOT, 'node_modules/@electric-sql/pglite/package.json'), 'utf8'));
const TEMPLATE = join(ROOT, '.cache', `empty-store-${version}`);

/** Copying a new store takes a fiftieth of the CPU of making one. It has no schemas, so the migrations still run. */
export async function copyEmptyStore(folder) {
  if (!existsSync(TEMPLATE)) {
    const draft = `${TEMPLATE}.${process.pid}`;
    mkdirSync(dirname(draft), { recursive: true });
    await (await openEmbedded(draft)).close();
    try {
      renameSync(draft, TEMPLATE);
    } catch {
      // The other worker made it first.
      rmSync(draft, { recursive: true });
    }
  }
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  cpSync(TEMPLATE, folder, { recursive: true });
  return folder;
}
