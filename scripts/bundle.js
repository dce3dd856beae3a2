// Bundles a project's entry points, with the workspace code they import, into its dist folder.
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const configFile = fileURLToPath(new URL('../.swcrc', import.meta.url));

const workspaceSource = {
  name: 'workspace-source',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === 'entry-point' || path.startsWith('@croupier/') ? undefined : { path, external: true },
    );
    // Nest's injection reads decorator metadata, which swc emits and esbuild does not.
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await transformFile(path, { configFile, swcrc: false })).code,
    }));
  },
};

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: process.argv.slice(2),
  outdir: 'dist',
  entryNames: '[name]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  sourcemap: true,
  plugins: [workspaceSource],
});
