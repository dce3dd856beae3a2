import type { Lines } from '@croupier/audit';
import { copyForTables, placeOf } from '@croupier/contracts';
import { readCheckpoint } from '@croupier/fairness';
import { Thread } from '@croupier/platform/threads';
import { unpackLines } from '../log/block.js';
import type { LogRepository } from '../log/log.repository.js';
import { Patience } from './patience.js';
import type { ReviewRepository } from './review.repository.js';
import type { Reviewed, ReviewTask } from './review.worker.js';

/** Live replay: it goes through the log a few blocks at a time, and keeps nothing between them but what it stores. */
export class Reviewer {
  readonly #patience = new Patience();
  #thread?: Thread<ReviewTask, Reviewed>;

  constructor(
    private readonly log: LogRepository,
    private readonly repository: ReviewRepository,
  ) {}

  /** True if there may be more to do at once. */
  async step(): Promise<boolean> {
    const progress = await this.repository.progress();
    const head = await this.log.head();
    const blocks = await this.log.blocks(progress.size, head.size);
    const last = blocks.at(-1) ?? head;
    const completeAt = readCheckpoint((last.size === head.size ? head : last).note)?.completeAt;
    const nowMs = this.#patience.nowMs(Date.parse(completeAt ?? '') || 0);

    const texts = (await Promise.all(blocks.map(({ lines }) => unpackLines(lines)))).flat();
    const lines = withCopies(texts, progress.size);
    const named = new Set(lines.texts.map((text) => placeOf(text)?.playerId ?? ''));
    const players = await this.repository.players([...named], nowMs);
    const due = await this.repository.dueClaims();
    if (texts.length + players.length + due.length === 0) return false;

    const reviewed = await this.#ask({ players, lines, nowMs, checks: due });
    await this.repository.save(progress, { size: progress.size + texts.length, checked: due, ...reviewed });
    return last.size < head.size || due.length > 0 || reviewed.harvests.some(({ reveals }) => reveals.length > 0);
  }

  async stop(): Promise<void> {
    await this.#thread?.stop();
    this.#thread = undefined;
  }

  async #ask(task: ReviewTask): Promise<Reviewed> {
    this.#thread ??= new Thread(new URL('./review.worker.js', import.meta.url));
    try {
      return await this.#thread.ask(task);
    } catch (error) {
      await this.stop();
      throw error;
    }
  }
}

function withCopies(logged: readonly string[], from: number): Lines {
  const lines = { texts: [] as string[], places: [] as string[], copies: [] as number[] };
  for (const [i, text] of logged.entries()) {
    const copy = copyForTables(text, placeOf(text)?.playerId ?? '');
    for (const line of copy === undefined ? [text] : [text, copy]) {
      lines.texts.push(line);
      lines.places.push(`event ${from + i}`);
    }
    if (copy !== undefined) lines.copies.push(lines.texts.length - 1);
  }
  return lines;
}
