import { Module } from '@nestjs/common';
import { FeedsController } from './feeds.controller.js';
import { FeedsRepository } from './feeds.repository.js';
import { Publisher } from './publisher.service.js';
import { SearchRepository } from './search.repository.js';

@Module({
  controllers: [FeedsController],
  providers: [FeedsRepository, SearchRepository, Publisher],
})
export class FeedsModule {}
