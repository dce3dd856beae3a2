import type { NestFastifyApplication } from '@nestjs/platform-fastify';

const PREFLIGHT_SECONDS = 7_200;

/** Lets pages from these origins call the API. It has no cookies, so credentials are never allowed. */
export function allowOrigins(app: NestFastifyApplication, origins: string[]): void {
  if (origins.length === 0) return;
  app.enableCors({
    origin: origins,
    methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    allowedHeaders: ['Authorization', 'Content-Type', 'Idempotency-Key', 'Last-Event-ID', 'traceparent', 'tracestate'],
    exposedHeaders: ['Retry-After', 'traceparent'],
    maxAge: PREFLIGHT_SECONDS,
    // Its own 400 is no problem document.
    strictPreflight: false,
  });
}
