import type { Page } from '@croupier/contracts';

export type Paging = { after?: string; limit?: number };

export const LARGEST_PAGE = 200;

/** Every item of a list that ends. A feed does not: follow that with the consumer helper. */
export async function* itemsOf<Item>(read: (paging: Paging) => Promise<Page<Item>>): AsyncGenerator<Item, void> {
  for (let after: string | undefined; ;) {
    const { items, next } = await read({ after, limit: LARGEST_PAGE });
    yield* items;
    if (next === null) return;
    after = next;
  }
}
