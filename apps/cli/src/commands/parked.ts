import { DEFAULT_BRAND, playerWithKey } from '@croupier/contracts';
import { UsageError } from '@croupier/errors';
import {
  choiceOf,
  findParked,
  type ParkedIn,
  reachServices,
  readSettings,
  retry,
  storeDirOf,
  withDigests,
  withStores,
} from '@croupier/server';
import { EXIT, inert, print, printJson } from '@croupier/terminal';

export interface ParkedOptions {
  dataDir?: string;
  shard?: number;
  json?: true;
}

export interface RetryOptions extends ParkedOptions {
  all?: true;
  wait: number;
}

export async function listParked({ dataDir, shard, json }: ParkedOptions): Promise<void> {
  const settings = readSettings();
  await withStores(settings, choiceOf(storeDirOf(settings, dataDir), shard), async (stores) => {
    const items = await findParked(stores);
    if (json) return printJson({ items });
    for (const parked of items) await printLines(describe(parked, stores.length > 1));
    await print(`${items.length} parked`);
  });
}

export async function retryParked(digests: string[], { dataDir, shard, json, all, wait }: RetryOptions): Promise<void> {
  if (digests.length > 0 === Boolean(all)) throw new UsageError('give the digests of parked messages, or else --all');
  const settings = readSettings();
  await withStores(settings, choiceOf(storeDirOf(settings, dataDir), shard), async (stores) => {
    const parked = await findParked(stores);
    const chosen = all ? parked : withDigests(parked, digests);
    const services = await reachServices(stores, dataDir);
    const deadlineMs = performance.now() + wait * 1000;
    const items = await retry(stores, services.bus, chosen, deadlineMs).finally(() => services.finish(deadlineMs));

    const handled = items.filter(({ result }) => result === 'handled').length;
    const ok = handled === items.length;
    process.exitCode = ok ? EXIT.clean : EXIT.checkFailed;
    if (json) return printJson({ ok, items });
    for (const { digest, service, result, cause } of items) {
      await printLines([`${digest}  ${service}  ${result}`, ...(result === 'failed' ? [`  ${cause}`] : [])]);
    }
    await print(`${ok ? 'OK' : 'FAILED'}: ${handled} of ${items.length} handled`);
  });
}

function describe(
  { digest, shard, service, parkedAt, type, playerId, traceId, cause }: ParkedIn,
  namesShard: boolean,
): string[] {
  const clues = [
    namesShard && `shard ${shard}`,
    type,
    traceId && `trace ${traceId}`,
    playerId && describePlayer(playerId),
  ].filter(Boolean);
  return [
    `${digest}  ${service}  ${parkedAt.toISOString()}`,
    ...(clues.length > 0 ? [`  ${clues.join('  ')}`] : []),
    `  ${cause}`,
  ];
}

function describePlayer(key: string): string {
  const { brand, playerId } = playerWithKey(key);
  return `player ${playerId}${brand === DEFAULT_BRAND ? '' : ` of ${brand}`}`;
}

function printLines(lines: string[]): Promise<void> {
  return print(lines.map(inert).join('\n'));
}
