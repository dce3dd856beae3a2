import { Catalogue } from '@croupier/catalogue';
import { FIRST_SHARD, type GameListing, type Page } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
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
  async list(brandId: string, playerId?: string): Promise<Page<GameListing>> {
    const brand = await this.house.brand(brandId, 'brand');
    const tables = this.house.isSilent(FIRST_SHARD) ? [] : this.catalogue.tables;
    const rounds = await Promise.all(tables.map((game) => this.tables.recent(game).catch(() => undefined)));
    const items = this.catalogue.list(
      rounds.filter((round) => round !== undefined),
      this.house.controlsOf(brand.id),
      this.house.rates,
      playerId === undefined ? brand : this.house.knownSelectionFor(playerId),
    );
    return { items, next: null };
  }
}
