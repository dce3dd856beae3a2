import {
  type BrandSettings,
  type CopiedChange,
  FIRST_SHARD,
  HOUSE_STREAM,
  type HouseChange,
  type HouseVersion,
  type HouseView,
  type StoredBrand,
} from '@croupier/contracts';
import { type Control, Controls } from '@croupier/controls';
import { BulkInsert, Database, EventStore, type Head, replacing, type Sql } from '@croupier/storage';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { loadControls, loadRates } from '../controls/controls.sql.js';
import { House, NEW_HOUSE, type StoredHouse, type StoredShard } from './house.js';

/** A rebuild puts the tables right without moving the house's stream. */
const KEPT_MS = 1_000;

const PAGE_CHANGES = 100;

/** As the index `house_changes` is defined. */
const IS_HOUSE_CHANGE = `stream = '${HOUSE_STREAM}' AND sequence IS NOT NULL`;

const brandsTable = new BulkInsert<StoredBrand>(
  'wallet.brands',
  {
    id: ['text', ({ id }) => id],
    settings: ['jsonb', settingsOf],
    sealed_keys: ['text', ({ sealedKeys }) => sealedKeys],
    sealed_secret: ['text', ({ sealedSecret }) => sealedSecret],
  },
  replacing('id', ['settings', 'sealed_keys', 'sealed_secret']),
);

const shardsTable = new BulkInsert<StoredShard>(
  'wallet.shards',
  {
    shard: ['integer', ({ shard }) => shard],
    weight: ['integer', ({ weight }) => weight],
    restore_id: ['uuid', ({ restoreId }) => restoreId],
  },
  replacing('shard', ['weight', 'restore_id']),
);

export function settingsOf({ id, name, currencies, games, origins, theme, wallet, keyDigests }: StoredBrand) {
  return { id, name, currencies, games, origins, theme, wallet, keyDigests } satisfies BrandSettings;
}

type LoadedHouse = StoredHouse & { readonly controls: readonly Control[] };

/** What holds for all players changes only with the house's stream, so batches share one reading of it. */
@Injectable()
export class HouseRepository {
  #known?: { head: Head; untilMs: number; house: LoadedHouse };

  constructor(
    private readonly database: Database,
    private readonly store: EventStore<HouseChange>,
  ) {}

  /** `head` is that of the house's stream in the transaction's snapshot. */
  async load(sql: Sql, head: Head | undefined): Promise<LoadedHouse> {
    if (!head) return { ...NEW_HOUSE, controls: [] };
    const known = this.#known;
    // After a restore, the same version is another event, with another time.
    const isSame = known?.head.version === head.version && known.head.time === head.time;
    if (isSame && performance.now() < known.untilMs) return known.house;
    const [version, brands, shards, controls] = await Promise.all([
      versionIn(sql),
      brandsIn(sql),
      storedShardsIn(sql),
      loadControls(sql, [HOUSE_STREAM]),
    ]);
    this.#known = { head, untilMs: performance.now() + KEPT_MS, house: { version, brands, shards, controls } };
    return this.#known.house;
  }

  async save(sql: Sql, { brands, shards, changedBrands, changedShards }: House): Promise<void> {
    await Promise.all([
      brandsTable.write(
        sql,
        [...changedBrands].flatMap((id) => brands.get(id) ?? []),
      ),
      shardsTable.write(
        sql,
        [...changedShards].flatMap((shard) => shards.get(shard) ?? []),
      ),
    ]);
  }

  version(): Promise<HouseVersion> {
    return versionIn(this.database);
  }

  current(): Promise<House> {
    return this.database.snapshot(async (sql) => new House(await this.#loadLatest(sql)));
  }

  /** The brands that have been changed, at the cost of one look-up while nothing changes. */
  async brands(): Promise<readonly StoredBrand[]> {
    const isCurrent = this.#known?.house.version.changeId === (await this.version()).changeId;
    return (isCurrent && this.#known ? this.#known.house : await this.database.snapshot((sql) => this.#loadLatest(sql)))
      .brands;
  }

  async view(known: HouseVersion | undefined): Promise<HouseView | null> {
    if (known && known.changeId === (await this.version()).changeId) return null;
    return this.database.snapshot(async (sql) => {
      const [stored, { table }] = await Promise.all([this.#loadLatest(sql), loadRates(sql)]);
      const [house, controls] = [new House(stored), new Controls(stored.controls, clock.now())];
      return {
        version: house.version,
        controls: stored.controls.map((each) => ({ control: each.control, value: controls.inForce(each) })),
        rates: table ?? { base: null, rates: {} },
        brands: [...house.brands.values()],
        shards: [...house.shards.values()].map(({ shard, weight }) => ({ shard, weight })),
        restoreId: house.shards.get(FIRST_SHARD)?.restoreId ?? undefined,
      };
    });
  }

  /** Null if the history there does not have that version. `database` may be another shard's. */
  changesAfter({ count, changeId }: HouseVersion, database = this.database): Promise<CopiedChange[] | null> {
    return database.snapshot(async (sql) => {
      const where = `${IS_HOUSE_CHANGE} AND sequence >= $1 ORDER BY sequence LIMIT ${PAGE_CHANGES}`;
      const events = await this.store.select(sql, where, count);
      if (count > 0 && events.shift()?.data.changeId !== changeId) return null;
      const brands = events.length > 0 ? await brandsIn(sql) : [];
      return events.map(({ type, time, data }) => {
        const brand = 'brand' in data ? brands.find(({ id }) => id === data.brand.id) : undefined;
        return { type, time, data, sealedKeys: brand?.sealedKeys, sealedSecret: brand?.sealedSecret };
      });
    });
  }

  async #loadLatest(sql: Sql): Promise<LoadedHouse> {
    return this.load(sql, (await this.store.begin(sql, [HOUSE_STREAM])).headOf(HOUSE_STREAM));
  }
}

async function versionIn(sql: Sql): Promise<HouseVersion> {
  const [last] = await sql.query<HouseVersion>(
    `SELECT sequence AS count, data->>'changeId' AS "changeId" FROM wallet.events
     WHERE ${IS_HOUSE_CHANGE} ORDER BY sequence DESC LIMIT 1`,
  );
  return last ?? NEW_HOUSE.version;
}

async function brandsIn(sql: Sql): Promise<StoredBrand[]> {
  const rows = await sql.query<{ settings: BrandSettings; keys: string | null; secret: string | null }>(
    'SELECT settings, sealed_keys AS keys, sealed_secret AS secret FROM wallet.brands ORDER BY id',
  );
  return rows.map(({ settings, keys, secret }) => ({
    ...settings,
    sealedKeys: keys ?? undefined,
    sealedSecret: secret ?? undefined,
  }));
}

function storedShardsIn(sql: Sql): Promise<StoredShard[]> {
  return sql.query<StoredShard>('SELECT shard, weight, restore_id AS "restoreId" FROM wallet.shards ORDER BY shard');
}

/** The deployment's shards, as far as this wallet's database knows. */
export async function shardsIn(sql: Sql): Promise<number[]> {
  return [...new House({ ...NEW_HOUSE, shards: await storedShardsIn(sql) }).shards.keys()];
}
