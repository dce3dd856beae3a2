import type { AuditFinding, AuditSummary, ExportRange, Page, Retirement } from '@croupier/contracts';
import type { Paging } from './pages.js';
import { StaffClient } from './staff-client.js';

/** Each bound is an index in the log, or a time. */
export type LogRange = { from?: number | string; to?: number | string; limit?: number };

export class AuditorClient extends StaffClient {
  summary(): Promise<AuditSummary> {
    return this.connection.get('/v1/audit/summary');
  }

  findings(paging?: Paging): Promise<Page<AuditFinding>> {
    return this.connection.get('/v1/audit/findings', paging);
  }

  range(range?: LogRange): Promise<ExportRange> {
    return this.connection.get('/v1/audit/range', range);
  }

  /** The signed log's lines, for `Replay`. A download that is cut short throws, and is not retried. */
  async *exportLog(range?: LogRange): AsyncGenerator<string, void> {
    const call = { method: 'GET', path: '/v1/audit/export', query: range } as const;
    const body = await this.connection.send(call, (response) => Promise.resolve(response.body));
    if (!body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    try {
      let rest = '';
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        const lines = (rest + chunk.value).split('\n');
        rest = lines.pop() ?? '';
        yield* lines;
      }
      if (rest !== '') yield rest;
    } finally {
      await reader.cancel();
    }
  }

  retirement(): Promise<Retirement> {
    return this.connection.get('/v1/seeds/retirements');
  }
}
