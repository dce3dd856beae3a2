import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

const swc = JSON.parse(readFileSync(new URL('.swcrc', import.meta.url), 'utf8'));

// CommonJS mode: Jest's ESM mode fails with Nest's Fastify adapter on Node 20 and 22.
const common = {
  transform: { '\\.(ts|m?js)$': ['@swc/jest', { ...swc, swcrc: false, module: { type: 'commonjs' } }] },
  transformIgnorePatterns: [
    '/node_modules/(?!(@exodus|@formatjs|@nestjs|@noble|@scure|@sec-ant|birpc|canonicalize|get-stream|is-stream|intl-messageformat|p-limit|preact|yocto-queue)/)',
  ],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/.nx'],
  // Inside Jest's sandbox each look-up of a global is a call into the host, which slows the games' tests by a third.
  sandboxInjectedGlobals: ['Array', 'BigInt', 'JSON', 'Map', 'Math', 'Number', 'Object', 'Set', 'String', 'Uint8Array'],
  setupFiles: ['<rootDir>/test/support/setup.ts'],
};

export default {
  testTimeout: 180_000,
  // One more than the cores, since a file that has killed a server spends seconds waiting for time-outs.
  maxWorkers: Math.min(availableParallelism() + 1, 6),
  testSequencer: '<rootDir>/scripts/test-sequencer.js',
  projects: [
    {
      ...common,
      displayName: 'unit',
      testMatch: ['<rootDir>/{apps,libs}/**/*.spec.ts', '<rootDir>/test/{cli,simulation}/*.spec.ts'],
    },
    {
      ...common,
      displayName: 'embedded',
      globals: { MODE: 'embedded' },
      testMatch: ['<rootDir>/test/{both,embedded}/*.spec.ts'],
    },
    {
      ...common,
      displayName: 'cluster',
      globals: { MODE: 'cluster' },
      globalSetup: '<rootDir>/scripts/before-cluster-tests.js',
      globalTeardown: '<rootDir>/scripts/after-cluster-tests.js',
      testMatch: ['<rootDir>/test/{both,cluster}/*.spec.ts'],
    },
    {
      ...common,
      displayName: 'chain',
      globalSetup: '<rootDir>/scripts/before-chain-tests.js',
      testMatch: ['<rootDir>/test/chain/*.spec.ts'],
    },
    { ...common, displayName: 'web', testMatch: ['<rootDir>/test/web/*.spec.ts'] },
    { ...common, displayName: 'install', testMatch: ['<rootDir>/test/install/*.spec.ts'] },
  ],
};
