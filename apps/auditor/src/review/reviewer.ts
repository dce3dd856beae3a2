import { readCheckpoint } from '@croupier/fairness';
import { Thread } from '@croupier/platform/threads';
import type { LogRepository, StoredHead } from '../log/log.repository.js';
import { Patience } from './patience.js';
import type { ReviewRepository } from './review.repository.js';
import type { ReviewCalls } from './review.worker.js';

/** With these, a step is over before its players take much memory. */
const MAX_STEP = { events: 100_000, players: 10_000 };
/** A step stores each of its players once, however many rounds they have played. So a busy log is left to gather. */
const REST_MS = { anEvent: 1, most: 8_000 };
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 24 };

/** Live replay: it goes through the log a step at a time, and keeps nothing between steps but what it stores. */
export class Reviewer {
  readonly #patience = new Patience();
  #thread?: Thread<unknown, unknown>;
  #restsUntilMs = 0;

  constructor(
    private readonly log: LogRepository,
    private readonly repository: ReviewRepository,
  ) {}

  /** True if there may be more to do at once. */
  async step(): Promise<boolean> {
    if (performance.now() < this.#restsUntilMs) return false;
    try {
      return await this.#step();
    } catch (error) {
      // The thread holds half a step.
      await this.stop();
      throw error;
    }
  }

  async stop(): Promise<void> {
    await this.#thread?.stop();
    this.#thread = undefined;
  }

  async #step(): Promise<boolean> {
    const progress = await this.repository.progress();
    const head = await this.log.head();
    const { size, last } = await this.#read(progress.size, head);
    const completeAt = readCheckpoint((last.size === head.size ? head : last).note)?.completeAt;
    const nowMs = this.#patience.nowMs(Date.parse(completeAt ?? '') || 0);
    const overdue = await this.repository.overduePlayers(nowMs);
    const due = await this.repository.dueClaims();
    if (size === progress.size && overdue.length + due.length === 0) return false;

    const reviewed = await this.#ask('finish', { overdue, nowMs, checks: due });
    await this.repository.save(progress, { size, checked: due, ...reviewed });
    if (last.size < head.size || due.length > 0 || reviewed.harvests.some(({ reveals }) => reveals.length > 0))
      return true;
    this.#restsUntilMs = performance.now() + Math.min((size - progress.size) * REST_MS.anEvent, REST_MS.most);
    return false;
  }

  async #read(from: number, head: StoredHead): Promise<{ size: number; last: StoredHead }> {
    let [size, last, players] = [from, head, 0];
    while (size < head.size && size - from < MAX_STEP.events && players < MAX_STEP.players) {
      const blocks = await this.log.blocks(size, head.size);
      if (blocks.length === 0) break;
      const { events, playerIds } = await this.#ask('open', { blocks: blocks.map(({ lines }) => lines), from: size });
      await this.#ask('read', await this.repository.players(playerIds));
      [size, last, players] = [size + events, blocks.at(-1) ?? last, players + playerIds.length];
    }
    return { size, last };
  }

  #ask<Name extends keyof ReviewCalls>(call: Name, input: Parameters<ReviewCalls[Name]>[0]) {
    this.#thread ??= new Thread(new URL('./review.worker.js', import.meta.url), { resourceLimits: THREAD_LIMITS });
    return this.#thread.ask({ call, input }) as Promise<ReturnType<ReviewCalls[Name]>>;
  }
}
