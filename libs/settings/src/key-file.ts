import { syncFile, syncFolder, writeDurably } from '@croupier/disk/durable';
import { messageOf, UsageError } from '@croupier/errors';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Environment } from './settings.js';

export const KEY_NAMES = [
  'CROUPIER_OPERATOR_KEY',
  'CROUPIER_SUPPORT_KEY',
  'CROUPIER_AUDITOR_KEY',
  'CROUPIER_TOKEN_KEY',
  'CROUPIER_SEED_KEY',
  'CROUPIER_ENTROPY_KEY',
  'CROUPIER_SIGNING_KEY',
  'CROUPIER_BRAND_KEY',
] as const;

/** The environment, plus a key from the data folder for each name that it lacks. Missing keys are made and kept. */
export function withKeptKeys(folder: string, environment: Environment, names: readonly string[]): Environment {
  const file = join(folder, 'keys.json');
  const kept = readKeys(file);
  const wanted = names.filter((name) => !environment[name]);
  const fresh = wanted.filter((name) => !kept[name]);
  for (const name of fresh) kept[name] = randomBytes(32).toString('hex');
  try {
    if (fresh.length > 0) {
      writeDurably(file, `${JSON.stringify(kept, null, 2)}\n`);
    } else if (wanted.length > 0) {
      // It may be a copy that was just made, and seeds are about to be sealed under its keys.
      syncFile(file);
      syncFolder(folder);
    }
  } catch (error) {
    throw new UsageError(`${file} cannot be written to its disk: ${messageOf(error)}`);
  }
  return { ...environment, ...Object.fromEntries(wanted.map((name) => [name, kept[name]])) };
}

function readKeys(file: string): Record<string, string> {
  if (!existsSync(file)) return {};
  const text = readFileSync(file, 'utf8');
  try {
    return z.record(z.string(), z.string()).parse(JSON.parse(text));
  } catch {
    throw new UsageError(`${file} is damaged. Restore it from a backup: stored seeds cannot be read without it`);
  }
}
