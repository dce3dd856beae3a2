import { durations, log, withTrace } from '@croupier/telemetry';
import type { FastifyInstance } from 'fastify';
import { wasShed } from './shed.js';
import { traceIdOf, traceparentFor } from './traceparent.js';

const latency = durations('http_request_duration', 'From a request to the end of its answer', [
  'method',
  'route',
  'status',
]);

declare module 'fastify' {
  interface FastifyRequest {
    /** What `currentTrace()` gives while the request is served. The guard fills in `caller`. */
    trace: { readonly traceId: string; caller: string; brand?: string };
  }
}

/** Gives each request a trace, a place in the latency histogram and a log line. */
export function observeRequests(fastify: FastifyInstance): void {
  fastify.setGenReqId(({ headers }) => traceparentFor(headers.traceparent));
  fastify.addHook('onRequest', (request, reply, done) => {
    void reply.header('traceparent', request.id);
    done();
  });
  fastify.decorateRequest('trace');
  // Any sooner, and the context would be lost while the body is read.
  fastify.addHook('preHandler', (request, _reply, done) => {
    withTrace((request.trace = { traceId: traceIdOf(request.id), caller: '' }), done);
  });
  fastify.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const { id, method, routeOptions } = request;
    // The route's pattern: the URL itself is the caller's text.
    const route = routeOptions.url ?? 'unmatched';
    latency.observe({ method, route, status }, elapsedTime / 1000);
    const level =
      (status === 202 || status >= 500) && !route.startsWith('/health/') && !wasShed(request) ? 'warn' : 'debug';
    if (log.isLevelEnabled(level))
      log[level](
        { service: 'gateway', traceId: traceIdOf(id), method, route, status, ms: Math.round(elapsedTime) },
        'a request was answered',
      );
    done();
  });
}
