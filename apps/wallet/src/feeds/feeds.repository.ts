import {
  type ChangeRecord,
  CONTROLS,
  type ControlChanged,
  DEFAULT_BRAND,
  HOUSE_STREAM,
  type LedgerEntry,
  type MoneyEvent,
  type QueryInput,
  type Settlement,
  type ShardFeedQuery,
  type ShardRecords,
  spellingsOf,
  type TransferRecord,
  type WalletEvent,
  type WalletTransaction,
} from '@croupier/contracts';
import { Database, EventStore } from '@croupier/storage';
import { Injectable } from '@nestjs/common';
import { showChange } from '../controls/change-control.js';
import { field, IS_TRANSACTION, IS_TRANSFER, MOVES_MONEY, SETTLED } from '../ledger/entries.sql.js';
import { brandIn, NO_GUEST } from './brands.sql.js';
import { cursorAt, findPosition } from './feed-ids.js';
import { readEvents, readRecords } from './feed-page.js';
import type { FeedEvent } from './find-events.js';
import { cursorsOf, type Lane, LANES, unpublished } from './lanes.js';
import { showEntry, showSettlement, showTransaction, showTransfer } from './records.js';

interface Unpublished {
  entries: LedgerEntry[];
  settlements: Settlement[];
  next: number;
  /** The end of all events. */
  upTo: number;
}

/** As `scopeOf` has it. NULL is the whole deployment. */
const BRAND_OF_CONTROL = `CASE WHEN data->>'control' = '${CONTROLS.profile}' THEN '${DEFAULT_BRAND}'
  ELSE substring(data->>'control' FROM '^brands/([^/]+)/') END`;

/** This shard's part of the records that finance follows. */
@Injectable()
export class FeedsRepository {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore<WalletEvent>,
  ) {}

  settlements(query: ShardFeedQuery): Promise<ShardRecords<Settlement>> {
    return this.#read(query, showSettlement, SETTLED);
  }

  ledger({ currency, ...query }: QueryInput<'ledger'>): Promise<ShardRecords<LedgerEntry>> {
    return this.#read(query, showEntry, `${MOVES_MONEY} AND ($4::text IS NULL OR ${field('currency')} = $4)`, currency);
  }

  transactions(query: ShardFeedQuery): Promise<ShardRecords<WalletTransaction>> {
    return this.#read(query, showTransaction, IS_TRANSACTION);
  }

  /** A reference is a player's own, so several players' transfers can share one. Its index finds them sooner than a brand's blocks. */
  transfers({ reference, brand, ...query }: QueryInput<'transfers'>): Promise<ShardRecords<TransferRecord>> {
    const { bare, quoted } = spellingsOf(reference);
    const where = `${IS_TRANSFER} AND data->>'reference' IN ($4, $5) AND ($6::text IS NULL OR ${brandIn('stream')} = $6)`;
    return this.#read(query, showTransfer, where, bare, quoted, brand);
  }

  /** A brand sees the deployment's changes, which bind it, but not who made them or why. */
  changes({ brand, withHouse, ...query }: QueryInput<'changes'>): Promise<ShardRecords<ChangeRecord>> {
    const where = `type = 'croupier.control.changed.v1' AND CASE WHEN stream = '${HOUSE_STREAM}'
      THEN $5 AND coalesce(${BRAND_OF_CONTROL} = $4, true) ELSE coalesce(${brandIn('stream')} = $4, true) END`;
    const show = ({ event }: FeedEvent<ControlChanged>): ChangeRecord => {
      const change = showChange(event);
      const isAnothers = brand !== undefined && change.brand === null;
      return isAnothers ? { ...change, by: { role: change.by.role }, reason: undefined } : change;
    };
    return this.#read(query, show, where, brand, withHouse);
  }

  async cursorOf(id: string): Promise<string | null> {
    const position = await findPosition(this.database, this.store, id);
    return position === undefined ? null : cursorAt(this.database, position);
  }

  /** The next of what these lanes have yet to publish. Even a lane with no players takes a short read. */
  async unpublished(lanes: readonly Lane[], limit: number): Promise<Unpublished> {
    const range = { after: Math.min(...lanes.map(({ position }) => position)), limit, span: LANES * limit };
    const condition = { where: `${MOVES_MONEY} AND ${NO_GUEST} AND ${unpublished('$4')}`, values: [cursorsOf(lanes)] };
    const { events, next, upTo } = await readEvents(this.database, this.#of<MoneyEvent>(), range, condition);
    const settlements = events.flatMap((event) => showSettlement(event) ?? []);
    return { entries: events.map(showEntry), settlements, next, upTo };
  }

  #read<Event extends WalletEvent, Item>(
    query: ShardFeedQuery,
    show: (event: FeedEvent<Event>) => Item | undefined,
    where: string,
    ...values: unknown[]
  ): Promise<ShardRecords<Item>> {
    return readRecords(this.database, this.#of<Event>(), query, { where: `${where} AND ${NO_GUEST}`, values }, show);
  }

  /** For a condition that only these events meet. */
  #of<Event extends WalletEvent>(): EventStore<Event> {
    return this.store as EventStore<Event>;
  }
}
