import { BaseUrl, FIRST_SHARD, HouseEdge, MAX_IDLE_SECONDS, MAX_SHARDS, Scheme } from '@croupier/contracts';
import { messageOf, UsageError } from '@croupier/errors';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { CONNECTION_SETTINGS } from './connection-settings.js';
import { currencySetting } from './currency-setting.js';
import { drandSetting } from './drand-setting.js';
import { onchainMinesSetting } from './onchain-setting.js';
import { DATABASE_URLS, nameForShard, shardSettingNamed } from './shard-settings.js';

const DAY_SECONDS = 86_400;
const MAX_SLOTS = 50;
const MAX_KEYS = 20;
export const MAX_TOKEN_SECONDS = 30 * DAY_SECONDS;

function wholeNumber(min: number, max: number) {
  const rule = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, rule).transform(Number).pipe(z.number(rule).min(min, rule).max(max, rule));
}

/** One key, or several with spaces between while one is being rotated. The first is the current one. */
function keyList(pattern: RegExp, rule: string) {
  return z
    .string()
    .transform((text) => text.trim().split(/\s+/) as [string, ...string[]])
    .refine(
      (keys) => keys.length <= MAX_KEYS && keys.every((key) => pattern.test(key)),
      `${rule}; or up to ${MAX_KEYS} such keys`,
    );
}

const accessKey = keyList(/^[\x21-\x7e]{16,256}$/, 'must be 16 to 256 ASCII characters, no spaces');
const secretKey = keyList(/^[0-9a-fA-F]{64}$/, 'must be 64 hex characters (openssl rand -hex 32)');

/** One edge for every game that takes one, or "dice=0.02,limbo=0.015". */
const houseEdges = z.string().transform((text, context): string | Partial<Record<string, string>> => {
  const pairs = text.split(',').map((pair) => pair.trim().split('='));
  const isOneEdge = pairs.length === 1 && !text.includes('=');
  if (pairs.some((pair) => pair.length !== (isOneEdge ? 1 : 2) || !HouseEdge.safeParse(pair.at(-1)).success)) {
    context.addIssue({
      code: 'custom',
      message: 'must be a decimal from 0.001 to 0.25, or a list such as dice=0.02,limbo=0.015',
    });
  }
  if (new Set(pairs.map(([game]) => game)).size < pairs.length) context.addIssue('must name each game once');
  return isOneEdge ? text.trim() : Object.fromEntries(pairs.map(([game = '', edge]) => [game, edge]));
});

const CATALOGUE = {
  ...CONNECTION_SETTINGS,
  CROUPIER_OPERATOR_KEY: accessKey,
  CROUPIER_SUPPORT_KEY: accessKey,
  CROUPIER_AUDITOR_KEY: accessKey,
  CROUPIER_TOKEN_KEY: secretKey,
  CROUPIER_SEED_KEY: secretKey,
  CROUPIER_ENTROPY_KEY: secretKey,
  CROUPIER_SIGNING_KEY: secretKey,
  CROUPIER_BRAND_KEY: secretKey,
  CROUPIER_SHARD: wholeNumber(FIRST_SHARD, MAX_SHARDS).default(FIRST_SHARD),
  CROUPIER_PUBLIC_URL: BaseUrl.transform((url) => url.replace(/\/+$/, '')).optional(),
  CROUPIER_LOG_ORIGIN: z
    .string()
    .regex(/^[\w./:-]{1,200}$/, 'must be a name such as casino.example/log, of up to 200 letters, digits and ./:_-')
    .optional(),
  CROUPIER_WITNESS_POLICY: z.string().optional(),
  CROUPIER_CHECKPOINT_MS: wholeNumber(50, 10_000).default(1_000),
  CROUPIER_REPLAY_THREADS: wholeNumber(1, 16).default(1),
  CROUPIER_SEED_MAX_AGE_SECONDS: wholeNumber(1, 3_650 * DAY_SECONDS).default(30 * DAY_SECONDS),
  CROUPIER_CURRENCIES: currencySetting,
  CROUPIER_SCHEME: Scheme.default('standard'),
  CROUPIER_HOUSE_EDGE: houseEdges.default({}),
  CROUPIER_HANABI_EDITION: z.string().optional(),
  CROUPIER_SLOTS: z
    .string()
    .transform((list) => list.split(',').map((file) => file.trim()))
    .refine(
      (files) => files.length <= MAX_SLOTS && !files.includes(''),
      `must be 1 to ${MAX_SLOTS} files, with commas between`,
    )
    .default([]),
  CROUPIER_TABLE_BETTING_MS: wholeNumber(500, 300_000).default(5_000),
  CROUPIER_TABLE_PAUSE_MS: wholeNumber(0, 300_000).default(3_000),
  CROUPIER_TABLE_OUTAGE_MS: wholeNumber(1_000, 60_000).default(2_000),
  CROUPIER_DRAND_URL: drandSetting,
  CROUPIER_ONCHAIN_MINES: onchainMinesSetting,
  CROUPIER_TOKEN_SECONDS: wholeNumber(1, MAX_TOKEN_SECONDS).default(DAY_SECONDS),
  CROUPIER_RATE_LIMIT: wholeNumber(1, 1_000_000).default(200),
  CROUPIER_IDLE_SECONDS: wholeNumber(1, MAX_IDLE_SECONDS).default(DAY_SECONDS),
  CROUPIER_REDRIVE_SECONDS: wholeNumber(1, 3_600).default(10),
  CROUPIER_CLOCK_STEP_SECONDS: wholeNumber(0, 3_600).default(300),
  CROUPIER_REPLY_TIMEOUT_MS: wholeNumber(1, 60_000).default(10_000),
  CROUPIER_SHUTDOWN_DELAY_SECONDS: wholeNumber(0, 300).default(0),
  CROUPIER_TOPIC_PARTITIONS: wholeNumber(1, 1_000).default(12),
  CROUPIER_TOPIC_PREFIX: z
    .string()
    .regex(/^[a-z0-9][\w.-]{0,99}$/i, 'must be up to 100 letters, digits, dots, hyphens or underscores')
    .default('croupier'),
  CROUPIER_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
};

export type SettingName = keyof typeof CATALOGUE;
export type Environment = Readonly<Record<string, string | undefined>>;

export const SETTING_NAMES = Object.keys(CATALOGUE) as SettingName[];

/** The settings of one process. All that are set are checked at once, so a bad one stops start-up. */
export class Settings {
  readonly #values = new Map<SettingName, unknown>();
  readonly #environment: Environment;
  /** The shards whose databases are named with their numbers. */
  readonly #numbered = new Set<number>();

  constructor(environment: Environment) {
    this.#environment = { ...environment };
    for (const name of SETTING_NAMES) {
      // Compose and Kubernetes templates turn an unset variable into an empty one.
      const text = environment[name] === '' ? undefined : environment[name];
      const { data, error } = CATALOGUE[name].safeParse(text);
      const [issue] = error?.issues ?? [];
      if (!issue) this.#values.set(name, data);
      // The value is never quoted: it may be a key or hold a password.
      else if (text !== undefined) throw new UsageError(`${[name, ...issue.path].join('.')}: ${issue.message}`);
    }
    for (const [name, text] of Object.entries(environment)) if (text) this.#readForShard(name, text);
  }

  /** In order: this process's own, and those whose databases it has been given. */
  get shards(): number[] {
    const hasOwn = this.#numbered.size === 0 || DATABASE_URLS.some((name) => this.has(name));
    return [...new Set([...(hasOwn ? [this.get('CROUPIER_SHARD')] : []), ...this.#numbered])].sort((a, b) => a - b);
  }

  /** The same settings, as a process of that shard would have them. */
  ofShard(shard: number): Settings {
    if (!this.shards.includes(shard)) throw new UsageError(`${nameForShard(shard, 'DATABASE_URL')} must be set`);
    const own = this.get('CROUPIER_SHARD');
    if (shard === own) return this;
    const moved = DATABASE_URLS.flatMap((name) => [
      [name, undefined] as const,
      [nameForShard(own, name), this.has(name) ? this.get(name) : undefined] as const,
    ]);
    return new Settings({ ...this.#environment, ...Object.fromEntries(moved), CROUPIER_SHARD: String(shard) });
  }

  /** A gateway belongs to no shard, and starts from the first, whatever the services beside it are given. */
  forGateway(): Settings {
    const kept = Object.entries(this.#environment).filter(([name]) => !name.startsWith('CROUPIER_SHARD'));
    return new Settings(Object.fromEntries(kept));
  }

  has(name: SettingName): boolean {
    return this.#values.has(name);
  }

  require(names: readonly SettingName[]): void {
    const missing = names.filter((name) => !this.has(name));
    if (missing.length > 0) throw new UsageError(`${missing.join(', ')} must be set`);
  }

  get<Name extends SettingName>(name: Name): z.output<(typeof CATALOGUE)[Name]> {
    this.require([name]);
    return this.#values.get(name) as z.output<(typeof CATALOGUE)[Name]>;
  }

  #readForShard(name: string, text: string): void {
    const { shard, setting } = shardSettingNamed(name) ?? {};
    if (!shard || !setting) return;
    const { error } = CATALOGUE[setting].safeParse(text);
    if (error) throw new UsageError(`${name}: ${error.issues[0]?.message}`);
    this.#numbered.add(shard);
    if (shard !== this.get('CROUPIER_SHARD')) return;
    if (this.has(setting) && this.get(setting) !== text) {
      throw new UsageError(`${name} and ${setting} differ, but both are for shard ${shard}, which is CROUPIER_SHARD`);
    }
    this.#values.set(setting, text);
  }
}

/** The environment with each `NAME_FILE` replaced by `NAME`, read from that file, as Docker secrets are passed. */
export function withFileSettings(environment: Environment): Environment {
  const resolved = { ...environment };
  const ofShards = Object.keys(environment)
    .map((name) => name.replace(/_FILE$/, ''))
    .filter(shardSettingNamed);
  for (const name of [...SETTING_NAMES, ...ofShards]) {
    const file = environment[`${name}_FILE`];
    delete resolved[`${name}_FILE`];
    try {
      if (file && !environment[name]) resolved[name] = readFileSync(file, 'utf8').trim();
    } catch (error) {
      throw new UsageError(`${name}_FILE: ${messageOf(error)}`);
    }
  }
  return resolved;
}

/** Likely typing mistakes. They only earn a warning, since Kubernetes adds variables with a service's name. */
export function unknownSettings(environment: Environment): string[] {
  return Object.keys(environment).filter(
    (name) => name.startsWith('CROUPIER_') && !(name in CATALOGUE) && !shardSettingNamed(name),
  );
}
