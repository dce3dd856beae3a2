import type { HouseView } from '@croupier/contracts';
import type { ShardBackEnd } from '../back-end/back-end.service.js';
import { sharedRead } from './shared-read.js';

/** A wallet that has owed an answer for this long is taken to be down. */
export const SILENT_MS = 2_000;

/** The house as one shard's wallet last gave it, and whether that wallet answers. */
export class HouseCopy {
  #view?: HouseView;
  #asked = 0;
  #answered = 0;
  /** By the monotonic clock: when the first read since the last answer began. */
  #owedSinceMs?: number;

  constructor(
    private readonly backEnd: ShardBackEnd,
    private readonly onAnswer: (view: HouseView) => void,
  ) {}

  get isSilent(): boolean {
    return this.#owedSinceMs !== undefined && performance.now() - this.#owedSinceMs > SILENT_MS;
  }

  readonly read = sharedRead(async () => {
    const [known, turn] = [this.#view, ++this.#asked];
    this.#owedSinceMs ??= performance.now();
    const view = (await this.backEnd.query('wallet', 'house', { known: known?.version })) ?? known;
    if (!view) throw new Error('the wallet did not give the house');
    this.#owedSinceMs = undefined;
    // A restore can lower the count, so it is the order of asking that says which answer is the later.
    if (turn < this.#answered) return;
    [this.#view, this.#answered] = [view, turn];
    this.onAnswer(view);
  });
}
