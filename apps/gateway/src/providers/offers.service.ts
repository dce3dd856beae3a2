import { Catalogue } from '@croupier/catalogue';
import type { GameListing, StoredBrand } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { House } from '../house/house.service.js';

/** What a brand offers, as far as the protocols ask. None of that needs a table's terms, so it takes no look-up. */
@Injectable()
export class Offers {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly house: House,
  ) {}

  gamesOf(brand: StoredBrand): GameListing[] {
    return this.catalogue.list([], this.house.controlsOf(brand.id), this.house.rates, brand);
  }

  currenciesOf(brand: StoredBrand) {
    return this.catalogue.currenciesOf(brand);
  }
}
