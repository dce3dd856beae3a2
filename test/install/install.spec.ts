import { ROOT } from '@croupier/cluster';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/cli.js';
import { gitUrl, projectWith, run, tarball } from '../support/install.js';
import { System } from '../support/system.js';

const scratch = scratchFolder();
afterAll(scratch.remove);

test.each([
  ['npm pack', async () => projectWith(await tarball(scratch.folder), scratch.path('from-pack'))],
  ['a git URL', async () => projectWith(await gitUrl(scratch.folder), scratch.path('from-git'))],
])(
  'installed from %s, it takes a bet and its exports have their types',
  async (_, install) => {
    const [project, installed] = [await install(), new System()];
    try {
      const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
      await run(project, process.execPath, tsc, '--strict', '--module', 'nodenext', '--target', 'es2023', 'main.ts');
      await installed.start([join(project, 'node_modules/.bin/croupier'), 'start']);
      const call = `main(...${JSON.stringify([installed.api.urls[0], installed.api.operatorKey])})`;
      const script = `import('./main.js').then(async ({ main }) => console.log(JSON.stringify(await ${call})))`;
      const outcome = JSON.parse(await run(project, process.execPath, '-e', script));
      expect(outcome).toEqual({ verdict: 'verified', replayed: 1, stake: '1.000000' });

      const evmTools = ['solc', 'viem', '@foundry-rs', '@chainlink', 'croupier/apps/chain-mines'];
      expect(evmTools.filter((name) => existsSync(join(project, 'node_modules', name)))).toEqual([]);
      const game = join(ROOT, 'test/fixtures/onchain-game-v1.json');
      expect(await run(project, 'node_modules/.bin/croupier', 'verify', '--onchain', game)).toMatch(/^VERIFIED$/m);
    } finally {
      await installed.stop();
      installed.scratch.remove();
    }
  },
  600_000,
);
