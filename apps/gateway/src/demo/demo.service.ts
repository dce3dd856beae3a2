import { Catalogue, readCurrency } from '@croupier/catalogue';
import { brandOf, DEFAULT_BRAND, type DemoSession, Refusal, type TransferReceipt } from '@croupier/contracts';
import { type Currency, formatAmount } from '@croupier/money';
import { Injectable } from '@nestjs/common';
import { hash } from 'node:crypto';
import { Tokens } from '../auth/tokens.service.js';
import { House } from '../house/house.service.js';
import { WalletService } from '../wallet/wallet.service.js';

const GUEST_PREFIX = 'guest-';
const GUEST_DIGITS = 12;
/** In minimum stakes: 1,000 USD with the default settings. */
const PLAY_MONEY = 100_000n;

@Injectable()
export class DemoService {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly tokens: Tokens,
    private readonly wallet: WalletService,
    private readonly house: House,
  ) {}

  async seat(secret: string): Promise<DemoSession> {
    const playerId = GUEST_PREFIX + hash('sha256', secret).slice(0, GUEST_DIGITS);
    const welcome = (currency: Currency) =>
      this.#give(playerId, `welcome-${currency.code}-${currency.minStake}`, currency);
    const currencies = this.catalogue.currenciesOf(await this.house.brand(DEFAULT_BRAND));
    await Promise.all([...currencies.values()].map(welcome));
    return { playerId, ...(await this.tokens.issue(playerId)) };
  }

  refill(playerId: string, key: string, currency: string): Promise<TransferReceipt> {
    if (brandOf(playerId) !== DEFAULT_BRAND || !playerId.startsWith(GUEST_PREFIX))
      throw new Refusal({ code: 'forbidden', detail: 'this call is for guests' });
    return this.#give(playerId, key, readCurrency(this.catalogue.currencies, currency));
  }

  #give(playerId: string, key: string, { code, decimals, minStake }: Currency): Promise<TransferReceipt> {
    const amount = formatAmount(PLAY_MONEY * minStake, decimals);
    return this.wallet.transfer('deposit', playerId, key, { amount, currency: code });
  }
}
