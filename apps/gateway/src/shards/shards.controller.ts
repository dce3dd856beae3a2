import {
  type Page,
  ShardInPath,
  ShardPage,
  ShardRequest,
  type ShardStatus,
  ShardWeight,
  WeightRequest,
} from '@croupier/contracts';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { Allow, type Caller, CurrentCaller, STAFF, WholeDeployment } from '../auth/caller.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { ShardAdmin } from './shard-admin.service.js';

@Controller('v1/shards')
export class ShardsController {
  constructor(private readonly admin: ShardAdmin) {}

  @Get()
  @Allow(...STAFF)
  @WholeDeployment()
  @Returns(200, ShardPage, 'Every shard, also one that is down')
  async list(): Promise<Page<ShardStatus>> {
    return { items: await this.admin.list(), next: null };
  }

  @Post()
  @Allow('operator')
  @WholeDeployment()
  @Returns(201, ShardWeight, 'Add the next shard, whose services must be running')
  @MayBePending()
  add(
    @CurrentCaller() caller: Caller,
    @RequestKey() key: string,
    @Body({ schema: ShardRequest }) request: ShardRequest,
  ): Promise<ShardWeight> {
    return this.admin.add(caller, key, request);
  }

  @Post(':number')
  @Allow('operator')
  @WholeDeployment()
  @Returns(201, ShardWeight, "Set a shard's share of the new players")
  @MayBePending()
  weigh(
    @CurrentCaller() caller: Caller,
    @RequestKey() key: string,
    @Param('number', { schema: ShardInPath }) shard: number,
    @Body({ schema: WeightRequest }) request: WeightRequest,
  ): Promise<ShardWeight> {
    return this.admin.weigh(caller, key, { shard, ...request });
  }
}
