import type { Problem } from '@croupier/contracts';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { RETRY_AFTER_SECONDS, sendProblem } from './problem.filter.js';

const shed = new WeakSet<object>();

/** Such a request is counted, and not logged: there may be thousands a second. */
export const wasShed = (request: object) => shed.has(request);

export interface Room {
  readonly hasRoom: boolean;
  overload(): Problem | undefined;
}

/**
 * Refuses a bet that has no room before its body is read. The requester would refuse it too, but only after most of the
 * work of serving it, and under a flood that work alone would keep every answer waiting.
 *
 * So would clients that try again at once. A connection is refused once in each `Retry-After`, and a bet that comes on
 * it sooner and finds no room waits out the rest of that time before it is judged.
 */
export function shedBets(
  fastify: FastifyInstance,
  rooms: { roomFor(request: FastifyRequest): Room | undefined },
): void {
  const refusedAtMs = new WeakMap<object, number>();
  fastify.addHook('preParsing', (request, reply, _payload, done) => {
    if (request.method !== 'POST' || request.routeOptions.url !== '/v1/rounds') return done();
    const room = rooms.roomFor(request);
    if (!room || room.hasRoom) return done();
    const judge = () => {
      const problem = room.overload();
      if (!problem) return done();
      shed.add(request);
      refusedAtMs.set(request.socket, performance.now());
      sendProblem(reply, problem);
    };
    const earlyMs = (refusedAtMs.get(request.socket) ?? -Infinity) + RETRY_AFTER_SECONDS * 1000 - performance.now();
    if (earlyMs > 0) setTimeout(judge, Math.ceil(earlyMs));
    else judge();
  });
}
