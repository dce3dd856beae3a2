import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { House } from '../house/house.service.js';

const PREFLIGHT_SECONDS = 7_200;

/** Lets pages from these origins, and from any brand's, call the API. It has no cookies, so credentials are never allowed. */
export function allowOrigins(app: NestFastifyApplication, origins: string[], house: House): void {
  app.enableCors({
    origin: (origin, allow) =>
      allow(null, origin !== undefined && house.hasOrigin(origin) ? [origin] : origins.length > 0 && origins),
    methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    allowedHeaders: ['Authorization', 'Content-Type', 'Idempotency-Key', 'Last-Event-ID', 'traceparent', 'tracestate'],
    exposedHeaders: ['Retry-After', 'traceparent'],
    maxAge: PREFLIGHT_SECONDS,
    // Its own 400 is no problem document.
    strictPreflight: false,
  });
}
