import { Hash, type Page, type ParkedMessage, ParkedPage, ParkedQuery, ParkedRetry } from '@croupier/contracts';
import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Allow, STAFF, WholeDeployment } from '../auth/caller.js';
import { Returns } from '../http/openapi.js';
import { ParkedService } from './parked.service.js';

@Controller('v1/parked')
export class ParkedController {
  constructor(private readonly parked: ParkedService) {}

  @Get()
  @Allow(...STAFF)
  @WholeDeployment()
  @Returns(200, ParkedPage, 'The messages that a service could not handle, oldest first')
  list(@Query({ schema: ParkedQuery }) query: ParkedQuery): Promise<Page<ParkedMessage>> {
    return this.parked.list(query);
  }

  @Post(':digest/retries')
  @Allow('operator')
  @WholeDeployment()
  @Returns(201, ParkedRetry, 'Have a parked message handled again')
  retry(@Param('digest', { schema: Hash }) digest: string): Promise<ParkedRetry> {
    return this.parked.retry(digest);
  }
}
