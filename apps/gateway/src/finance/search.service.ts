import { MAX_SEARCH_HITS, type Page, type SearchHit, type SearchQuery } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import type { Caller } from '../auth/caller.js';
import { Shards } from '../back-end/shards.service.js';

@Injectable()
export class SearchService {
  constructor(private readonly shards: Shards) {}

  /** A player whose id only starts with the text comes after all else, so that those can never crowd out a match. */
  async search({ brand }: Caller, { q }: SearchQuery): Promise<Page<SearchHit>> {
    const hits = (await this.shards.each((back) => back.query('wallet', 'search', { q, brand }))).flat();
    const rankOf = ({ kind, id }: SearchHit) => (kind !== 'player' ? 1 : id === q ? 0 : 2);
    hits.sort((a, b) => rankOf(a) - rankOf(b) || Number(a.id > b.id) - Number(a.id < b.id));
    return { items: hits.slice(0, MAX_SEARCH_HITS), next: null };
  }
}
