import { Children, supervising } from '@croupier/cluster';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs a benchmark with servers and a folder of its own, which are gone however it ends. */
export function withScratch(measure: (children: Children, folder: string) => Promise<void>): Promise<void> {
  const children = new Children((name) => console.error(`${name} died during the benchmark: the figures are void`));
  const folder = mkdtempSync(join(tmpdir(), 'croupier-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return supervising(children, () => measure(children, folder));
}
