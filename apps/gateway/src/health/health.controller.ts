import { metrics } from '@croupier/telemetry';
import { Controller, Get, Header } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../auth/caller.js';
import { Returns, ReturnsText } from '../http/openapi.js';
import { HealthService } from './health.service.js';
import { Host } from './host.js';

const Health = z.object({ status: z.literal('ok') });
type Health = z.infer<typeof Health>;

@Controller()
export class HealthController {
  constructor(
    private readonly health: HealthService,
    private readonly host: Host,
  ) {}

  @Get('health/live')
  @Allow('anyone')
  @Returns(200, Health, 'The process is running')
  async live(): Promise<Health> {
    await this.host.awake();
    return { status: 'ok' };
  }

  @Get('health/ready')
  @Allow('anyone')
  @Returns(200, Health, 'Every service of at least one shard answers, and reaches its database')
  async ready(): Promise<Health> {
    await this.health.requireReady();
    return { status: 'ok' };
  }

  @Get('metrics')
  @Allow('anyone')
  @Header('content-type', metrics.contentType)
  @ReturnsText("This process's metrics, in Prometheus text")
  metrics(): Promise<string> {
    return this.host.metrics();
  }
}
