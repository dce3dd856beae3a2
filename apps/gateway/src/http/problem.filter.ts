import { type Pending, type Problem, Refusal } from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { log } from '@croupier/telemetry';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { MAX_BODY_BYTES } from './json-body.js';
import { documentOf, PROBLEM_MEDIA_TYPE, StillPending } from './outcomes.js';
import { traceIdOf } from './traceparent.js';

export const RETRY_AFTER_SECONDS = 1;

/** A refused body up to this size is read and dropped. To close on a sender that is still writing can lose it the answer. */
const MAX_DROPPED_BYTES = 1024 * 1024;

/** Turns whatever ends a request early, ours or the framework's, into a problem document. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    if (error instanceof StillPending) {
      const pending: Pending = { status: 'pending', id: error.id };
      void reply.status(202).header('retry-after', RETRY_AFTER_SECONDS).send(pending);
    } else {
      sendProblem(reply, problemOf(error, traceIdOf(reply.request.id)));
    }
  }
}

export function sendProblem(reply: FastifyReply, problem: Problem): void {
  const document = documentOf(problem);
  if (document.status === 413 && Number(reply.request.headers['content-length']) <= MAX_DROPPED_BYTES)
    void reply.removeHeader('connection');
  if (document.status === 401) void reply.header('www-authenticate', 'Bearer');
  if (document.status === 503 || document.status === 429) void reply.header('retry-after', RETRY_AFTER_SECONDS);
  void reply.status(document.status).type(PROBLEM_MEDIA_TYPE).send(document);
}

export function problemOf(error: unknown, traceId: string): Problem {
  if (error instanceof Refusal) return error.problem;
  const status = statusOf(error);
  switch (status) {
    case 403:
    case 404:
      return { code: 'not_found', detail: 'there is no such route, or not for this method; see /docs' };
    case 413:
      return { code: 'body_too_large', field: 'body', detail: `body: must be at most ${MAX_BODY_BYTES} bytes` };
    case 415:
      return {
        code: 'unsupported_media_type',
        field: 'Content-Type',
        detail: 'Content-Type: must be application/json',
      };
    default:
      if (typeof status === 'number' && status < 500) return { code: 'invalid_request', detail: messageOf(error) };
      log.error({ traceId, cause: error instanceof Error ? error.stack : messageOf(error) }, 'a request failed');
      return { code: 'internal_error', detail: 'the server failed; it is safe to send the same request again' };
  }
}

function statusOf(error: unknown): unknown {
  if (error instanceof HttpException) return error.getStatus();
  return typeof error === 'object' && error !== null && 'statusCode' in error ? error.statusCode : undefined;
}
