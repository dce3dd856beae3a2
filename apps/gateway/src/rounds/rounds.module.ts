import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/audit.module.js';
import { AuthModule } from '../auth/auth.module.js';
import { FinanceModule } from '../finance/finance.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { Answers } from './answers.service.js';
import { BetAdmission } from './bet-admission.service.js';
import { RoundsController } from './rounds.controller.js';
import { RoundsService } from './rounds.service.js';

@Module({
  imports: [AuditModule, AuthModule, FinanceModule, TablesModule],
  controllers: [RoundsController],
  providers: [Answers, BetAdmission, RoundsService],
  exports: [RoundsService],
})
export class RoundsModule {}
