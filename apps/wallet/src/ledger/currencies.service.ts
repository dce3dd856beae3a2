import { UsageError } from '@croupier/errors';
import { type Currencies, withPlayCurrency } from '@croupier/money';
import { Settings } from '@croupier/settings';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { CurrencyEntity } from './currency.entity.js';

/** Balances are stored in units, so a change of a currency's decimals would rescale every one. It is refused. */
@Injectable()
export class CurrenciesService implements OnModuleInit {
  readonly currencies: Currencies;

  constructor(
    settings: Settings,
    @InjectRepository(CurrencyEntity) private readonly kept: Repository<CurrencyEntity>,
  ) {
    this.currencies = withPlayCurrency(settings.get('CROUPIER_CURRENCIES'));
  }

  async onModuleInit(): Promise<void> {
    const wanted = [...this.currencies.values()].map(({ code, decimals }) => ({ code, decimals }));
    await this.kept.createQueryBuilder().insert().values(wanted).orIgnore().execute();
    for (const { code, decimals } of await this.kept.find()) {
      if ((this.currencies.get(code)?.decimals ?? decimals) !== decimals)
        throw new UsageError(`CROUPIER_CURRENCIES.${code}.decimals: must stay ${decimals}, as in the ledger`);
    }
  }
}
