import { BACK_END_NAMES, Note, ProblemDocument, ShardPage, ShardWeight } from '@croupier/contracts';
import { messageOf, TransientError, UsageError } from '@croupier/errors';
import { withFileSettings } from '@croupier/settings';
import { columns, EXIT, inert, print, printJson } from '@croupier/terminal';
import { randomUUID } from 'node:crypto';
import type { ZodType } from 'zod';
import { readFlag } from '../flags.js';

/** Longer than the gateway can wait for a service. */
const TIMEOUT_MS = 90_000;

export interface ShardsOptions {
  url: string;
  reason?: string;
  json?: true;
}

export interface AddOptions extends ShardsOptions {
  weight: number;
}

export async function listShards({ url, json }: ShardsOptions): Promise<void> {
  const { items } = await call(url, '', ShardPage);
  const silent = items.map(({ services }) => BACK_END_NAMES.filter((name) => !services[name]));
  process.exitCode = silent.flat().length === 0 ? EXIT.clean : EXIT.checkFailed;
  if (json) return printJson({ items });
  const rows = items.map(({ shard, weight, players, logLagMs }, i) => [
    String(shard),
    String(weight),
    String(players ?? '?'),
    logLagMs === null ? '?' : `${(logLagMs / 1000).toFixed(1)} s`,
    silent[i]?.length ? `no answer from ${silent[i].join(', ')}` : 'all answer',
  ]);
  await print(columns([['shard', 'weight', 'players', 'log lag', 'services'], ...rows]).join('\n'));
}

export async function addShard(options: AddOptions): Promise<void> {
  const shard = (await call(options.url, '', ShardPage)).items.length + 1;
  await change('', { shard, weight: options.weight }, options);
}

export function setWeight(shard: number, weight: number, options: ShardsOptions): Promise<void> {
  return change(`/${shard}`, { weight }, options);
}

async function change(path: string, body: object, { url, reason, json }: ShardsOptions): Promise<void> {
  const changed = await call(url, path, ShardWeight, {
    ...body,
    reason: readFlag(Note.optional(), reason, '--reason'),
  });
  await (json ? printJson(changed) : print(`Shard ${changed.shard} has weight ${changed.weight}.`));
}

async function call<Answer>(base: string, path: string, schema: ZodType<Answer>, body?: object): Promise<Answer> {
  if (!/^https?:\/\//.test(base) || !URL.canParse(base)) throw new UsageError('--url: must be an http or https URL');
  const url = `${base.replace(/\/+$/, '')}/v1/shards${path}`;
  const posted = body && { 'content-type': 'application/json', 'idempotency-key': randomUUID() };
  const response = await fetch(url, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${operatorKey()}`, ...posted },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    throw new TransientError(`${base} cannot be reached: ${messageOf((error as Error).cause ?? error)}`);
  });
  const json: unknown = await response.json().catch(() => undefined);
  if (response.status === 202)
    throw new TransientError(
      'the change is queued for shard 1, which has not answered yet: see "croupier shards list"',
    );
  const answer = response.ok ? schema.safeParse(json).data : undefined;
  if (answer !== undefined) return answer;
  const detail = ProblemDocument.safeParse(json).data?.detail ?? 'not as a Croupier server does';
  throw new UsageError(inert(`${url} answered ${response.status}: ${detail}`));
}

/** The first, if the setting is a list. */
function operatorKey(): string {
  const [key = ''] = (withFileSettings(process.env).CROUPIER_OPERATOR_KEY ?? '').trim().split(/\s+/);
  if (/^[\x21-\x7e]+$/.test(key)) return key;
  throw new UsageError("CROUPIER_OPERATOR_KEY must be set to the operator's key");
}
