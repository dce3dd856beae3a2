import {
  type ExportCompleted,
  invalidRequest,
  latest,
  LogEvent,
  type SeedEvent,
  type WalletEvent,
} from '@croupier/contracts';
import { Books } from './books.js';
import { type Finding, Findings, type Seen } from './findings.js';
import { isStage, RoundAudit, type RoundCounts } from './round-audit.js';
import { SeedHistory } from './seed-history.js';
import { orderFault, type StreamHead } from './stream-order.js';

export interface ReplayReport extends RoundCounts {
  ok: boolean;
  events: number;
  findings: Finding[];
  /** The list is capped; this is not. */
  findingCount: number;
}

/**
 * Audits an event log from its events alone. Feed it every line in order, then call `finish` once. Each stream must be
 * in order; how the streams interleave does not matter.
 */
export class Replay {
  readonly #findings = new Findings();
  readonly #books = new Books(this.#findings);
  readonly #seeds = new SeedHistory(this.#findings);
  readonly #rounds = new RoundAudit(this.#findings, this.#seeds);
  readonly #heads = new Map<string, StreamHead>();
  #events = 0;
  #eventsSinceTrailer = 0;
  #endsInTrailer = false;
  #lastTime = '';

  /** `at` says where the value was read, for findings to quote. */
  add(value: unknown, at: string): void {
    const { data: event, error } = LogEvent.safeParse(value);
    this.#endsInTrailer = event?.type === 'croupier.export.completed.v1';
    if (event?.type === 'croupier.export.completed.v1') return this.#closeExport(event, at);
    this.#events++;
    this.#eventsSinceTrailer++;
    if (error) {
      const message = `the event is malformed, or from a newer release: ${invalidRequest(error).detail}`;
      return this.#findings.add({ code: 'malformed_event', at, message });
    }
    this.#lastTime = latest(event.time, this.#lastTime);

    switch (event.source) {
      case '/croupier/game-engine':
        return this.#rounds.add({ event, at });
      case '/croupier/wallet':
        this.#checkOrder({ event, at });
        this.#books.add({ event, at });
        break;
      case '/croupier/seed-service':
        this.#checkOrder({ event, at });
        this.#seeds.add({ event, at });
    }
    if (isStage(event)) this.#rounds.add({ event, at });
  }

  finish(): ReplayReport {
    if (!this.#endsInTrailer) {
      const message = 'the log does not end with its croupier.export.completed.v1 line, so its tail may be cut off';
      this.#findings.add({ code: 'export_incomplete', message });
    }
    const counts = this.#rounds.finish(this.#lastTime);
    const { listed: findings, total: findingCount } = this.#findings;
    return { ok: findingCount === 0, ...counts, events: this.#events, findingCount, findings };
  }

  #closeExport({ time, data: { events: promised } }: ExportCompleted, at: string): void {
    // One service's clock may have run ahead, which must not make rounds in play look abandoned.
    if (time < this.#lastTime) this.#lastTime = time;
    if (promised !== this.#eventsSinceTrailer) {
      const message = `the export was written with ${promised} events, but has ${this.#eventsSinceTrailer}`;
      this.#findings.add({ code: 'export_incomplete', at, message });
    }
    this.#eventsSinceTrailer = 0;
  }

  #checkOrder({ event, at }: Seen<WalletEvent | SeedEvent>): void {
    const stream = `${event.source} ${event.subject}`;
    const head = this.#heads.get(stream);
    const message = orderFault(head, event);
    if (message !== undefined) {
      const roundId = 'roundId' in event.data ? event.data.roundId : undefined;
      this.#findings.add({ code: 'stream_broken', message, roundId, playerId: event.subject, at });
    }
    const { streamversion, time } = event;
    if (streamversion > (head?.streamversion ?? 0)) this.#heads.set(stream, { streamversion, time });
  }
}
