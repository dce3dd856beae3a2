import { Module } from '@nestjs/common';
import { BooksService } from './books.service.js';
import { FeedsService } from './feeds.service.js';
import { FinanceController } from './finance.controller.js';
import { HistoryService } from './history.service.js';
import { ReportsService } from './reports.service.js';
import { SearchService } from './search.service.js';
import { SumsService } from './sums.service.js';

@Module({
  controllers: [FinanceController],
  providers: [BooksService, FeedsService, HistoryService, ReportsService, SearchService, SumsService],
  exports: [HistoryService],
})
export class FinanceModule {}
