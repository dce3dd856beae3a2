import {
  type BrandSecrets,
  DEFAULT_BRAND,
  FIRST_SHARD,
  HOUSE_STREAM,
  type HouseChange,
  type HouseVersion,
  type ShardWeight,
  type StoredBrand,
  type WalletEvent,
} from '@croupier/contracts';

export const PLAIN_BRAND = {
  currencies: null,
  games: null,
  origins: [],
  theme: {},
  wallet: null,
  keyDigests: null,
} satisfies Partial<StoredBrand>;

/** What there is before any change: neither has a row until it is changed. */
const FIRST_BRAND: StoredBrand = { id: DEFAULT_BRAND, name: 'Croupier', ...PLAIN_BRAND };
const FIRST_WEIGHT: StoredShard = { shard: FIRST_SHARD, weight: 1 };

const HOUSE_CHANGES = new Set<string>([
  'croupier.control.changed.v1',
  'croupier.rates.changed.v1',
  'croupier.brand.changed.v1',
  'croupier.shard.changed.v1',
] satisfies HouseChange['type'][]);

export const isChange = (event: { type: string }): event is HouseChange => HOUSE_CHANGES.has(event.type);

export type StoredShard = ShardWeight & { readonly restoreId?: string | null };

export interface StoredHouse {
  readonly version: HouseVersion;
  readonly brands: readonly StoredBrand[];
  readonly shards: readonly StoredShard[];
}

export const NEW_HOUSE: StoredHouse = { version: { count: 0, changeId: null }, brands: [], shards: [] };

/** The brands and the shards, as one batch sees them. */
export class House {
  version: HouseVersion;
  readonly changedBrands = new Set<string>();
  readonly changedShards = new Set<number>();
  readonly brands: Map<string, StoredBrand>;
  readonly shards: Map<number, StoredShard>;

  constructor({ version, brands, shards }: StoredHouse = NEW_HOUSE) {
    this.version = version;
    this.brands = new Map([FIRST_BRAND, ...brands].map((brand) => [brand.id, brand]));
    this.shards = new Map([FIRST_WEIGHT, ...shards].map((each) => [each.shard, each]));
  }

  /** Gives the event's number, if it is one of the house's changes. */
  apply(event: WalletEvent): number | undefined {
    if (event.subject !== HOUSE_STREAM || !isChange(event)) return undefined;
    if (event.type === 'croupier.brand.changed.v1') {
      const { brand } = event.data;
      this.brands.set(brand.id, { ...this.brands.get(brand.id), ...brand });
      this.changedBrands.add(brand.id);
    } else if (event.type === 'croupier.shard.changed.v1') {
      const { shard, weight, restored, changeId } = event.data;
      this.shards.set(shard, { shard, weight, restoreId: restored ? changeId : this.shards.get(shard)?.restoreId });
      this.changedShards.add(shard);
    }
    this.version = { count: this.version.count + 1, changeId: event.data.changeId };
    return this.version.count;
  }

  /** For a brand whose change has just been recorded. A secret that is left out stays as it is. */
  keepSecrets(id: string, { sealedKeys, sealedSecret }: BrandSecrets): void {
    const brand = this.brands.get(id);
    if (!brand) return;
    this.brands.set(id, {
      ...brand,
      sealedKeys: sealedKeys ?? brand.sealedKeys,
      sealedSecret: sealedSecret ?? brand.sealedSecret,
    });
  }
}
