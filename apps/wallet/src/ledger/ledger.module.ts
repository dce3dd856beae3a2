import { RequesterModule } from '@croupier/messaging';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { CallsModule } from '../calls/calls.module.js';
import { HouseCopier } from '../house/house-copier.service.js';
import { HouseController } from '../house/house.controller.js';
import { HouseModule } from '../house/house.module.js';
import { TermsRepository } from '../terms/terms.repository.js';
import { AccountEntity } from './account.entity.js';
import { AccountsRepository } from './accounts.repository.js';
import { CurrenciesService } from './currencies.service.js';
import { CurrencyEntity } from './currency.entity.js';
import { LedgerController } from './ledger.controller.js';
import { LedgerRepository } from './ledger.repository.js';

@Module({
  imports: [HouseModule, CallsModule, RequesterModule, TypeOrmModule.forFeature([AccountEntity, CurrencyEntity])],
  controllers: [LedgerController, HouseController],
  providers: [LedgerRepository, AccountsRepository, CurrenciesService, TermsRepository, HouseCopier],
  exports: [HouseCopier],
})
export class LedgerModule {}
