import { type CloudEvent, toCloudEvent } from '@croupier/contracts';
import { log, messageOf } from '@croupier/platform';
import { Controller, Get, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { randomUUID } from 'node:crypto';
import { pipeline } from 'node:stream/promises';
import { Allow } from '../auth/caller.js';
import { MayFail } from '../http/openapi.js';
import { Refusal } from '../http/outcomes.js';
import { Services } from '../services.js';
import { gatherEvents } from './gather.js';

const MEDIA_TYPE = 'application/x-ndjson';
const MAX_EXPORTS_AT_ONCE = 4;
const CHUNK_CHARACTERS = 64 * 1024;
/** A reader that has stopped reading must not keep one of the places for ever. */
const STALLED_MS = 120_000;

@Controller('v1/audit')
export class ExportController {
  #running = 0;

  constructor(private readonly services: Services) {}

  @Get('export')
  @Allow('operator')
  @ApiOperation({ summary: 'The whole event log, one CloudEvent a line' })
  @ApiResponse({ status: 200, description: 'JSON Lines', content: { [MEDIA_TYPE]: { schema: { type: 'string' } } } })
  @MayFail()
  async export(@Res() reply: FastifyReply): Promise<void> {
    if (this.#running === MAX_EXPORTS_AT_ONCE) {
      throw new Refusal({ code: 'unavailable', detail: `${MAX_EXPORTS_AT_ONCE} exports are running already` });
    }
    this.#running++;
    try {
      const chunks = toChunks(gatherEvents((service, request) => this.services.query(service, 'feed', request)));
      // Until the first chunk is in hand, a failure can still be a problem document. After it, the connection is cut.
      const first = await chunks.next();
      reply.hijack();
      reply.raw.setTimeout(STALLED_MS, () => reply.raw.destroy());
      reply.raw.writeHead(200, { 'content-type': MEDIA_TYPE }).write(first.value);
      await pipeline(chunks, reply.raw).catch((error: unknown) =>
        log.warn({ cause: messageOf(error) }, 'an export was cut short'),
      );
    } finally {
      this.#running--;
    }
  }
}

async function* toChunks(log: AsyncIterable<CloudEvent>): AsyncGenerator<string, void> {
  let [chunk, events] = ['', 0];
  for await (const event of log) {
    chunk += `${JSON.stringify(event)}\n`;
    events++;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  const completed = toCloudEvent('gateway', {
    type: 'croupier.export.completed.v1',
    subject: randomUUID(),
    time: new Date().toISOString(),
    streamversion: 1,
    data: { events },
  });
  yield `${chunk}${JSON.stringify(completed)}\n`;
}
