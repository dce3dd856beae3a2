import { runNode } from '../../../test/support/cli.js';

test("a bet's, a move's and a round's types follow from the game", async () => {
  const flags = [
    '--ignoreConfig',
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    '--target',
    'es2023',
  ];
  const compiled = await runNode(['node_modules/typescript/bin/tsc', ...flags, 'test/fixtures/typed-games.ts']);
  expect(compiled).toEqual({ status: 0, stdout: '', stderr: '' });
});
