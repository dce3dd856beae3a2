import type { Selection } from '@croupier/catalogue';
import {
  brandOf,
  FIRST_SHARD,
  type HouseControls,
  type HouseView,
  isGuest,
  Refusal,
  type StoredBrand,
} from '@croupier/contracts';
import { PLAY_CURRENCY, type RateTable } from '@croupier/money';
import { Injectable } from '@nestjs/common';
import { BackEnd } from '../back-end/back-end.service.js';
import { withFallback } from '../back-end/fallback.js';
import { HouseCopy, SILENT_MS } from './house-copy.js';
import { type KeyHolder, KnownHouse } from './known-house.js';
import { settledWithin } from './shared-read.js';

const COPY_WAIT_MS = 2_500;

export function noSuchBrand(field: string): Refusal {
  return new Refusal({ code: 'not_found', field, detail: `${field}: there is no such brand` });
}

/**
 * The brands, controls, rates and shards, as this gateway last heard of them, so that a bet takes no look-up. The first
 * shard's word is final. While that is silent, the longest copy on another stands in for it.
 */
@Injectable()
export class House {
  /** In order. Until the house is known, they are those that the gateway has come across. */
  shards: readonly number[] = [FIRST_SHARD];
  #known?: KnownHouse;
  readonly #copies = new Map<number, HouseCopy>();

  constructor(private readonly backEnd: BackEnd) {}

  get isKnown(): boolean {
    return this.#known !== undefined;
  }

  /** How many changes the house has had. */
  get count(): number {
    return this.#known?.view.version.count ?? 0;
  }

  get restoreId(): string | undefined {
    return this.#known?.view.restoreId;
  }

  get rates(): RateTable | undefined {
    const { base = null, rates = {} } = this.#known?.view.rates ?? {};
    return base === null ? undefined : { base, rates };
  }

  /** With every change that was answered before this call. */
  async fresh(): Promise<HouseView> {
    await withFallback(this.read(FIRST_SHARD), this.isSilent(FIRST_SHARD) ? 0 : SILENT_MS, () =>
      Promise.any(this.shards.filter((shard) => shard !== FIRST_SHARD).map((shard) => this.read(shard))),
    );
    if (!this.#known) throw new Error('the house was read, and is not known');
    return this.#known.view;
  }

  /** A brand that has just been made through another gateway is found too. */
  async find(id: string): Promise<StoredBrand | undefined> {
    if (!this.has(id)) await this.fresh();
    return this.#known?.brands.get(id)?.brand;
  }

  async brand(id: string, field = 'id'): Promise<StoredBrand> {
    const brand = await this.find(id);
    if (!brand) throw noSuchBrand(field);
    return brand;
  }

  has(brand: string): boolean {
    return this.#known?.brands.has(brand) ?? false;
  }

  /** What holds for the players of a brand that has been found. */
  controlsOf(brand: string): HouseControls {
    return this.#entryOf(brand).controls;
  }

  async selectionFor(playerId: string): Promise<Selection> {
    await this.brand(brandOf(playerId), 'brand');
    return this.knownSelectionFor(playerId);
  }

  /** The games and currencies of a player whose brand has been found. */
  knownSelectionFor(playerId: string): Selection {
    const { brand } = this.#entryOf(brandOf(playerId));
    return isGuest(playerId) ? { games: brand.games, currencies: [PLAY_CURRENCY] } : brand;
  }

  /** Whether the money of a player whose brand has been found is in that brand's wallet. A guest's never is. */
  hasOwnWallet(playerId: string): boolean {
    return this.#entryOf(brandOf(playerId)).brand.wallet !== null && !isGuest(playerId);
  }

  holderOf(keyDigest: string): KeyHolder | undefined {
    return this.#known?.keyHolders.get(keyDigest);
  }

  hasOrigin(origin: string): boolean {
    return this.#known?.origins.has(origin) ?? false;
  }

  isSilent(shard: number): boolean {
    return this.#copies.get(shard)?.isSilent ?? false;
  }

  /**
   * To be awaited after a change, so that it holds on every shard that is up when the caller is told of it. It never fails:
   * the change has been made, and a shard that misses it copies it before it takes a bet that is stamped with it.
   */
  async announce(): Promise<void> {
    const copy = async () => {
      await this.read(FIRST_SHARD);
      const others = this.shards.filter((shard) => shard !== FIRST_SHARD);
      const { count } = this;
      await Promise.allSettled(others.map((shard) => this.backEnd.of(shard).query('wallet', 'copyHouse', { count })));
    };
    await settledWithin(copy(), COPY_WAIT_MS);
  }

  /** A shard that exists, though the house may not say so yet. */
  meet(shard: number): void {
    if (!this.shards.includes(shard)) this.shards = [...this.shards, shard].sort((a, b) => a - b);
  }

  read(shard: number): Promise<void> {
    let copy = this.#copies.get(shard);
    if (!copy)
      this.#copies.set(shard, (copy = new HouseCopy(this.backEnd.of(shard), (view) => this.#hear(shard, view))));
    return copy.read();
  }

  #hear(shard: number, view: HouseView): void {
    if (view === this.#known?.view) return;
    const standsIn = !this.#known || (this.isSilent(FIRST_SHARD) && view.version.count > this.count);
    if (shard !== FIRST_SHARD && !standsIn) return;
    this.#known = new KnownHouse(view);
    // A shard that has just been added may not have copied its own addition yet.
    if (shard === FIRST_SHARD) this.shards = [FIRST_SHARD];
    for (const listed of view.shards) this.meet(listed.shard);
  }

  #entryOf(brand: string) {
    const entry = this.#known?.brands.get(brand);
    if (!entry) throw noSuchBrand('brand');
    return entry;
  }
}
