import type { Requester } from '@croupier/messaging';
import type { FastifyInstance } from 'fastify';
import { sendProblem } from './problem.filter.js';

const shed = new WeakSet<object>();

/** Such a request is counted, and not logged: there may be thousands a second. */
export const wasShed = (request: object) => shed.has(request);

/**
 * Refuses a bet that has no room before its body is read. The requester would refuse it too, but only after most of the
 * work of serving it, and under a flood that work alone would keep every answer waiting.
 */
export function shedBets(fastify: FastifyInstance, requester: Pick<Requester, 'overload'>): void {
  fastify.addHook('preParsing', (request, reply, _payload, done) => {
    const problem = request.method === 'POST' && request.routeOptions.url === '/v1/rounds' && requester.overload();
    if (!problem) return done();
    shed.add(request);
    sendProblem(reply, problem);
  });
}
