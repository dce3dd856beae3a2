import { Module } from '@nestjs/common';
import { ShardAdmin } from './shard-admin.service.js';
import { ShardsController } from './shards.controller.js';

@Module({ controllers: [ShardsController], providers: [ShardAdmin] })
export class ShardsModule {}
