import { Module } from '@nestjs/common';
import { APP_FILTER, APP_PIPE } from '@nestjs/core';
import { Drain } from './drain.service.js';
import { ProblemFilter } from './problem.filter.js';
import { PublicUrl } from './public-url.service.js';
import { SchemaPipe } from './schema.pipe.js';

@Module({
  providers: [
    Drain,
    PublicUrl,
    { provide: APP_FILTER, useClass: ProblemFilter },
    { provide: APP_PIPE, useClass: SchemaPipe },
  ],
  exports: [Drain, PublicUrl],
})
export class HttpModule {}
