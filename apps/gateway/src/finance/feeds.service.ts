import {
  type ChangeRecord,
  type FeedQuery,
  FIRST_SHARD,
  invalidField,
  keyOfRecord,
  type LedgerEntry,
  type Page,
  PlayerKey,
  Refusal,
  type Settlement,
  type ShardFeedQuery,
  type ShardRecords,
  type TransferQuery,
  type TransferRecord,
  UNKNOWN_CURSOR,
  WalletTransaction,
  type WalletTransactionQuery,
} from '@croupier/contracts';
import { Injectable, type StreamableFile } from '@nestjs/common';
import { type Caller, keyFor, maySee } from '../auth/caller.js';
import { BackEnd, type ShardBackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';
import { Calendar, dayAfter } from './calendar.js';
import { CSV_PAGE_ITEMS, csvFile, pagesOf } from './csv.js';
import { type MergedPage, partOf, readMerged, requireShards, withPart } from './merge.js';

type ReadShard<Item> = (back: ShardBackEnd, query: ShardFeedQuery) => Promise<ShardRecords<Item>>;

const asList = <Item>({ items, next, more }: MergedPage<Item>): Page<Item> => ({ items, next: more ? next : null });

const ID_IS_NO_CURSOR =
  "on this deployment a record's id is a place only among its own player's records: " +
  'add playerId, or send the "next" of an earlier page';

/** The feeds and lists of all shards, as one. */
@Injectable()
export class FeedsService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
  ) {}

  settlements(caller: Caller, query: FeedQuery): Promise<Page<Settlement>> {
    return this.#feed(caller, query, (back, input) => back.query('wallet', 'settlements', input));
  }

  ledger(caller: Caller, query: FeedQuery): Promise<Page<LedgerEntry>> {
    return this.#feed(caller, query, (back, input) => back.query('wallet', 'ledger', input));
  }

  changes(caller: Caller, query: FeedQuery): Promise<Page<ChangeRecord>> {
    return this.#feed(caller, query, (back, input) =>
      back.query('wallet', 'changes', { ...input, withHouse: back.shard === FIRST_SHARD }),
    );
  }

  async transfers(caller: Caller, { reference, ...query }: TransferQuery): Promise<Page<TransferRecord>> {
    return asList(
      await this.#read(caller, query, (back, input) => back.query('wallet', 'transfers', { ...input, reference })),
    );
  }

  transactions(
    caller: Caller,
    { day, timeZone, format, ...query }: WalletTransactionQuery,
  ): Promise<Page<WalletTransaction> | StreamableFile> {
    const calendar = new Calendar(timeZone);
    const [from, to] = [day, dayAfter(day)].map((each) => calendar.instantOf(each));
    const limit = format === 'csv' ? CSV_PAGE_ITEMS : query.limit;
    const read = async (after = query.after) =>
      asList(
        await this.#read(caller, { ...query, after, limit }, (back, input) =>
          back.query('wallet', 'transactions', { ...input, from, to }),
        ),
      );
    const columns = Object.keys(WalletTransaction.shape);
    return format === 'csv' ? csvFile(`wallet-transactions-${day}`, columns, pagesOf(read)) : read();
  }

  /** Oldest first, a feed has a `next` even at its end, from which a later call goes on. */
  async #feed<Item>(caller: Caller, { rewind, ...query }: FeedQuery, read: ReadShard<Item>): Promise<Page<Item>> {
    if (rewind !== undefined) return { items: [], next: await this.#rewound(caller, query, rewind) };
    const page = await this.#read(caller, query, read);
    return query.order === 'newest' ? asList(page) : { items: page.items, next: page.next };
  }

  async #read<Item>(caller: Caller, query: FeedQuery, read: ReadShard<Item>): Promise<MergedPage<Item>> {
    const playerId = query.playerId === undefined ? undefined : keyFor(caller, query.playerId);
    const shards = playerId === undefined ? await this.shards.all() : [await this.shards.lookUp(playerId)];
    let { after } = query;
    if (after?.includes('/')) {
      const { shard, cursor } = await this.#placeOf(caller, after);
      if (!shards.includes(shard)) throw new Refusal(UNKNOWN_CURSOR);
      after = withPart(undefined, shard, cursor);
      // An id says nothing of the other shards. To guess would skip records, and to start those again would keep a
      // reader that goes by ids alone in a loop. A page of one only asks whether the feed still has the record.
      if (shards.length > 1 && query.limit > 1) throw invalidField('after', ID_IS_NO_CURSOR);
      if (shards.length > 1) return { items: [], next: after, more: true };
    }
    if (playerId === undefined) requireShards(after, shards);
    return readMerged(shards, { after, limit: query.limit, newestFirst: query.order === 'newest' }, (shard, part) =>
      read(this.backEnd.of(shard), { ...query, brand: caller.brand, playerId, after: part }),
    );
  }

  /** Only the record's own shard goes back, since a restore may have lost nothing of the others. */
  async #rewound(caller: Caller, { after, order }: FeedQuery, recordId: string): Promise<string> {
    if (after === undefined || /[/x]/.test(after) || order === 'newest')
      throw invalidField('rewind', 'needs the "next" of a feed that is read oldest first as after');
    const { shard, cursor } = await this.#placeOf(caller, recordId);
    const known = await this.backEnd.of(shard).query('wallet', 'cursorOf', { id: partOf(after, shard) });
    return known === null ? withPart(after, shard, cursor) : after;
  }

  async #placeOf(caller: Caller, recordId: string): Promise<{ shard: number; cursor: string }> {
    const key = keyOfRecord(recordId);
    if (!PlayerKey.safeParse(key).success || !maySee(caller, key)) throw new Refusal(UNKNOWN_CURSOR);
    const shard = await this.shards.lookUp(key);
    const cursor = await this.backEnd.of(shard).query('wallet', 'cursorOf', { id: recordId });
    if (cursor === null) throw new Refusal(UNKNOWN_CURSOR);
    return { shard, cursor };
  }
}
