import type { Page } from '@croupier/contracts';
import { type Booked, findRollbacks, isUnknownCursor } from './find-rollbacks.js';
import type { Rollback } from './rollback.js';

const LARGEST_PAGE = 200;

/** One page of an HTTP feed: `(query) => operator.ledger(query)`. */
export type ReadFeed<Item> = (query: {
  after?: string;
  limit: number;
  playerId?: string;
  brand?: string;
  rewind?: string;
}) => Promise<Page<Item>>;

export interface FollowOptions {
  /** The `next` that was stored with the books. Without one, it starts at the feed's first record. */
  readonly after?: string;
  readonly playerId?: string;
  /** With a key of the whole deployment: only this brand's records. */
  readonly brand?: string;
  /** The wait at the feed's end. The default is 1 s. */
  readonly pollMs?: number;
  /** Ends the loop once the page in hand is done. */
  readonly signal?: AbortSignal;
}

type Pages<Item> = AsyncGenerator<{ items: Item[]; next: string }, void>;

/**
 * The pages of a feed, for ever. One is empty whenever the feed's end has been reached. If a restore has lost the
 * cursor, it throws; but with `booked`, it gives a page of rollbacks and goes on.
 */
export function follow<Item>(read: ReadFeed<Item>, options: FollowOptions & { booked: Booked }): Pages<Item | Rollback>;
export function follow<Item>(read: ReadFeed<Item>, options?: FollowOptions): Pages<Item>;
export async function* follow<Item>(
  read: ReadFeed<Item>,
  { after, playerId, brand, pollMs = 1_000, signal, booked }: FollowOptions & { booked?: Booked } = {},
): Pages<Item | Rollback> {
  const readOwn: ReadFeed<Item> = (query) => read({ ...query, playerId, ...(brand && { brand }) });
  for (let cursor = after; !signal?.aborted;) {
    let page: Page<Item | Rollback>;
    try {
      page = await readOwn({ after: cursor, limit: LARGEST_PAGE });
    } catch (error) {
      const rollbacks = booked && isUnknownCursor(error) && (await findRollbacks(readOwn, booked, cursor));
      if (!rollbacks) throw error;
      page = rollbacks;
    }
    const { items, next } = page;
    if (next === null) throw new TypeError('this list ends, so it is no feed');
    yield { items, next };
    if (items.length === 0) await pause(pollMs, signal);
    cursor = next;
  }
}

function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', wake);
    function wake(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    }
  });
}
