import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { boundaries } from './scripts/boundaries.js';

const TESTS = ['**/*.spec.ts', 'test/**/*.ts'];

export default defineConfig(
  { ignores: ['**/dist', 'libs/sdk/types', '.nx', '.cache', '.croupier*', 'coverage'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/src/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: TESTS, extends: [ts.configs.recommended], languageOptions: { globals: globals.jest } },
  boundaries.map((config) => ({ ...config, ignores: [...TESTS, ...(config.ignores ?? [])] })),
);
