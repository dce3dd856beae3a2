/** The lines of the signed log, and of an export of it. */
import { z } from 'zod';
import { Count, FIRST_SHARD, MAX_SHARDS, ShardNumber } from '../fields.js';
import { ChainEvent, TableGame } from './chains.js';
import type { CloudEvent } from './envelope.js';
import { RoundEvent } from './round.js';
import { SeedEvent } from './seeds.js';
import { ServiceStarted } from './service.js';
import { TABLES_KEY } from './stored-names.js';
import { TableEvent } from './table.js';
import { WalletEvent } from './wallet.js';

export const MAX_EVENT_DEPTH = 16;

export const LogEvent = z.discriminatedUnion('type', [
  ...WalletEvent.options,
  ...SeedEvent.options,
  ...RoundEvent.options,
  ...ChainEvent.options,
  ...TableEvent.options,
  ServiceStarted,
]);
export type LogEvent = z.infer<typeof LogEvent>;

const typesOf = (events: typeof ChainEvent | typeof TableEvent) =>
  new Set<string>(events.options.map(({ shape }) => shape.type.value));
const [CHAIN_TYPES, TABLE_TYPES] = [typesOf(ChainEvent), typesOf(TableEvent)];

export const isChainEvent = (event: { type: string }): event is ChainEvent => CHAIN_TYPES.has(event.type);
export const isTableEvent = (event: { type: string }): event is TableEvent => TABLE_TYPES.has(event.type);

/** One that is in a player's stream, or in that of a round dealt from a seed pair. */
export type PlayerEvent = Exclude<LogEvent, ChainEvent | TableEvent | ServiceStarted>;

export const isPlayerEvent = (event: LogEvent): event is PlayerEvent =>
  !isChainEvent(event) && !isTableEvent(event) && event.type !== 'croupier.service.started.v1';

/**
 * An event as a leaf of the log. Two extensions come first, so that a reader can place a line without parsing it: its
 * index in the log, and its partition key, which is its player's id unless it concerns the tables.
 */
export function toLogLine(event: CloudEvent, logindex: number, key: string): string {
  return JSON.stringify({ logindex, partitionkey: key, ...event });
}

const LINE_START =
  // eslint-disable-next-line no-control-regex -- JSON allows none in a string
  /^\{"logindex":(0|[1-9]\d{0,14}),"partitionkey":"((?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}){0,256})",/;

/** Undefined if the line does not start as `toLogLine` starts one. The key may be a slice, which keeps the line alive. */
export function placeOf(line: string): { logindex: number; key: string } | undefined {
  const start = LINE_START.exec(line);
  if (!start) return undefined;
  const [, logindex, written = ''] = start;
  const key = written.includes('\\') ? (JSON.parse(`"${written}"`) as string) : written;
  return { logindex: Number(logindex), key };
}

/** Undefined for a line of the tables. */
export function playerOf(line: string): string | undefined {
  const key = placeOf(line)?.key;
  return key === TABLES_KEY ? undefined : key;
}

const NAMES_SHARED_RULES = new RegExp(`"rules":"(${TableGame.options.join('|')})@`);

/**
 * A player's line that names a shared game's rules, as a line of the tables. A stake at a table is replayed twice: in
 * its player's books, and beside the table's own events.
 */
export function copyForTables(line: string, key: string): string | undefined {
  if (key === TABLES_KEY || !NAMES_SHARED_RULES.test(line)) return undefined;
  return line.replace(LINE_START, `{"logindex":$1,"partitionkey":"${TABLES_KEY}",`);
}

export const Base64Hash = z
  .string()
  .regex(/^[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=$/, 'must be a SHA-256 hash in base64');

/** A tree of up to 2^53 leaves has no longer proof or frontier. */
export const HashList = z.array(Base64Hash).max(54);

/** A checkpoint in the C2SP format, and the key that is said to have signed it. */
export const SignedHead = z.object({ note: z.string(), key: z.string() });

/** A note that witnesses have cosigned, and the consistency proof between its tree and another, from the smaller. */
export const CosignedHead = z.object({ note: z.string(), proof: HashList });
export type CosignedHead = z.infer<typeof CosignedHead>;

/** The other tree is that of the events before this line. */
export const CosignedLine = z.strictObject({ type: z.literal('croupier.cosigned.v1'), ...CosignedHead.shape });
export type CosignedLine = z.infer<typeof CosignedLine>;

/** It stands after the last event that it covers. With `frontier`, a reader can go on from here without those events. */
export const CheckpointLine = z.strictObject({
  type: z.literal('croupier.checkpoint.v1'),
  ...SignedHead.shape,
  frontier: HashList,
});
export type CheckpointLine = z.infer<typeof CheckpointLine>;

export const OtherShard = ShardNumber.min(FIRST_SHARD + 1);

/** A leaf of the first shard's log that holds another shard's checkpoint, and so commits to all of that shard's events. */
export const AnchorLine = z.strictObject({
  logindex: Count,
  type: z.literal('croupier.anchor.v1'),
  shard: OtherShard,
  ...SignedHead.shape,
});
export type AnchorLine = z.infer<typeof AnchorLine>;
export type Anchor = Omit<AnchorLine, 'type'>;

export function toAnchorLine({ logindex, shard, note, key }: Anchor): string {
  return JSON.stringify({ logindex, type: 'croupier.anchor.v1', shard, note, key } satisfies AnchorLine);
}

export const isAnchorLine = (line: string) => /^\{"logindex":\d+,"type":"croupier\.anchor\.v1",/.test(line);

/** A shard that has not grown is anchored again this often, so that an idle shard can be told from one that is left out. */
export const REANCHOR_MS = 10 * 60_000;

/** The leaves after it are this shard's. A segment starts in the first. */
export const ShardLine = z.strictObject({ type: z.literal('croupier.shard.v1'), shard: ShardNumber });
export type ShardLine = z.infer<typeof ShardLine>;

/** The tree that a segment starts from in another shard. `restored` is a checkpoint whose origin says what it has lost. */
export const ShardOpening = z.strictObject({
  shard: OtherShard,
  from: Count,
  frontier: HashList,
  restored: SignedHead.optional(),
});
export type ShardOpening = z.infer<typeof ShardOpening>;

/** A segment's first line: the checkpoint that it will end in, so that a cut tail shows, and the trees that it starts from. */
export const OpeningLine = CheckpointLine.extend({
  type: z.literal('croupier.checkpoint.opening.v1'),
  from: Count,
  shards: z.array(ShardOpening).max(MAX_SHARDS).optional(),
});
export type OpeningLine = z.infer<typeof OpeningLine>;
