import { Catalogue, readCurrency } from '@croupier/catalogue';
import { invalidField, playerKey, type Session, type SessionRequest } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { House } from '../house/house.service.js';
import { Tokens } from './tokens.service.js';

@Injectable()
export class SessionsService {
  constructor(
    private readonly house: House,
    private readonly catalogue: Catalogue,
    private readonly tokens: Tokens,
  ) {}

  async create(brand: string, request: SessionRequest): Promise<Session> {
    const { currency, walletToken } = request;
    return this.tokens.issue(await this.read(brand, request), { currency, walletToken });
  }

  /** Checks a session against its brand, and gives the player's key. */
  async read(brandId: string, { playerId, currency, walletToken }: SessionRequest): Promise<string> {
    const brand = await this.house.brand(brandId, 'brand');
    if (currency !== undefined) readCurrency(this.catalogue.currenciesOf(brand), currency);
    else if (brand.wallet) throw invalidField('currency', 'is required, since the brand has its own wallet');
    if (walletToken !== undefined && !brand.wallet)
      throw invalidField('walletToken', 'must be left out, since the brand has no wallet of its own');
    return playerKey({ brand: brand.id, playerId });
  }
}
