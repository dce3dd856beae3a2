import { IdempotencyKey, parseField, spellingsOf } from '@croupier/contracts';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';

const HEADER = 'Idempotency-Key';

const documentHeader = ApiHeader({
  name: HEADER,
  required: true,
  description:
    'Your name for this request: 1 to 255 printable ASCII characters, bare or in double quotes. ' +
    'The same key and body give the first answer again.',
  // The quotes, and the backslashes that escape inside them, do not count towards the 255.
  schema: {
    type: 'string',
    minLength: 1,
    maxLength: 512,
    pattern: String.raw`^([ -~]{1,255}|"([ !#-\[\]-~]|\\["\\]){1,255}")$`,
  },
});

/** The required Idempotency-Key header as it was sent, as a handler's argument. */
export const RequestKey = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => {
    const { headers } = context.switchToHttp().getRequest<FastifyRequest>();
    const sent = headers['idempotency-key'];
    parseField(IdempotencyKey, typeof sent === 'string' ? spellingsOf(sent).bare : sent, HEADER);
    return sent;
  },
  [
    (target, key) => {
      const method = key === undefined ? undefined : Object.getOwnPropertyDescriptor(target, key);
      if (key !== undefined && method) documentHeader(target, key, method);
    },
  ],
);
