import { ExportQuery, ExportRange, Refusal } from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { Shares } from '@croupier/messaging';
import { log } from '@croupier/telemetry';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { pipeline } from 'node:stream/promises';
import { Allow, WholeDeployment } from '../auth/caller.js';
import { MayFail, Returns } from '../http/openapi.js';
import { ExportService } from './export.service.js';

const MEDIA_TYPE = 'application/x-ndjson';
const MAX_EXPORTS_AT_ONCE = 8;
/** A reader that has stopped reading must not keep one of the places for ever. */
const STALLED_MS = 120_000;

@Controller('v1/audit')
export class ExportController {
  readonly #running = new Shares();

  constructor(private readonly exports: ExportService) {}

  @Get('range')
  @Allow('operator', 'auditor')
  @WholeDeployment()
  @Returns(200, ExportRange, 'The events that an export with these bounds would hold')
  async range(@Query({ schema: ExportQuery }) query: ExportQuery): Promise<ExportRange> {
    const { from, to } = await this.exports.range(query);
    return { from, to };
  }

  @Get('export')
  @Allow('operator', 'auditor')
  @WholeDeployment()
  @ApiOperation({ summary: 'The signed log or a range of it, one event or checkpoint a line' })
  @ApiResponse({ status: 200, description: 'JSON Lines', content: { [MEDIA_TYPE]: { schema: { type: 'string' } } } })
  @MayFail()
  async export(@Query({ schema: ExportQuery }) query: ExportQuery, @Res() reply: FastifyReply): Promise<void> {
    const { caller } = reply.request.trace;
    if (!this.#running.mayTake(caller, MAX_EXPORTS_AT_ONCE)) {
      throw new Refusal({ code: 'unavailable', detail: 'too many exports are running already' });
    }
    this.#running.take(caller);
    try {
      // Until the range is in hand, a failure can still be a problem document. After it, the connection is cut.
      const chunks = await this.exports.segment(query);
      reply.hijack();
      reply.raw.setTimeout(STALLED_MS, () => reply.raw.destroy());
      reply.raw.writeHead(200, { 'content-type': MEDIA_TYPE });
      await pipeline(chunks, reply.raw).catch((error: unknown) =>
        log.warn({ cause: messageOf(error) }, 'an export was cut short'),
      );
    } finally {
      this.#running.giveBack(caller);
    }
  }
}
