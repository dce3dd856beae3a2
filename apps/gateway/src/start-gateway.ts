import { Requester } from '@croupier/messaging';
import { nestLog } from '@croupier/telemetry';
import type { Stop } from '@croupier/time';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { GatewayModule, type GatewayParts } from './gateway.module.js';
import { House } from './house/house.service.js';
import { createAdapter } from './http/adapter.js';
import { allowOrigins } from './http/cors.js';
import { observeRequests } from './http/observe.js';
import { serveOpenApi } from './http/openapi.js';
import { refuseRepeats } from './http/repeats.js';
import { shedBets } from './http/shed.js';
import { serveWebApp } from './http/web-app.js';
import { BetAdmission } from './rounds/bet-admission.service.js';

export const GATEWAY_KEYS = ['CROUPIER_OPERATOR_KEY', 'CROUPIER_TOKEN_KEY'] as const;

export async function startGateway(
  parts: GatewayParts,
  { host, port }: { host: string; port: number },
): Promise<{ url: string; requester: Requester; stop: Stop }> {
  const adapter = createAdapter(parts.settings.get('CROUPIER_TRUSTED_PROXIES'));
  const fastify = adapter.getInstance();
  const app = await NestFactory.create<NestFastifyApplication>(GatewayModule.for(parts), adapter, {
    logger: nestLog,
    abortOnError: false,
    bodyParser: false,
  });
  observeRequests(fastify);
  shedBets(fastify, app.get(BetAdmission));
  allowOrigins(app, parts.settings.get('CROUPIER_CORS_ORIGINS'), app.get(House));
  refuseRepeats(fastify);
  serveOpenApi(app);
  await serveWebApp(fastify, app.get(House));
  await app.listen({ host, port, backlog: 4_096 });
  return { url: await app.getUrl(), requester: app.get(Requester), stop: () => app.close() };
}
