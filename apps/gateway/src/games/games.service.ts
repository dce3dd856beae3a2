import { Catalogue, EVERYTHING } from '@croupier/catalogue';
import { DEFAULT_BRAND, FIRST_SHARD, type GameListing, type Page } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import type { Visitor } from '../auth/caller.js';
import { House } from '../house/house.service.js';
import { TablesService } from '../tables/tables.service.js';

@Injectable()
export class GamesService {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly house: House,
    private readonly tables: TablesService,
  ) {}

  /** The list is still given while the engine cannot say what a table's terms are. */
  async list({ role, brand: named, playerId }: Visitor): Promise<Page<GameListing>> {
    const brand = await this.house.brand(named ?? DEFAULT_BRAND, 'brand');
    const isOfDeployment = role !== undefined && named === undefined;
    const selection = playerId === undefined ? brand : this.house.knownSelectionFor(playerId);
    const tables = this.house.isSilent(FIRST_SHARD) ? [] : this.catalogue.tables;
    const rounds = await Promise.all(tables.map((game) => this.tables.recent(game).catch(() => undefined)));
    const items = this.catalogue.list(
      rounds.filter((round) => round !== undefined),
      this.house.controlsOf(brand.id),
      this.house.rates,
      isOfDeployment ? EVERYTHING : selection,
    );
    return { items, next: null };
  }
}
