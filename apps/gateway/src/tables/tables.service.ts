import { type TableGame, type TableSnapshot } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { Refusal } from '../http/outcomes.js';
import { Services } from '../services.js';
import { TableFeed } from './table-feed.js';

const FRESH_MS = 250;
/** A lost answer must not leave a feed, or the list of games, waiting for long. */
const PATIENCE_MS = 2_000;

export function tableClosed(game: TableGame): Refusal {
  return new Refusal({
    code: 'table_closed',
    detail: `${game} has played no round yet: it needs a chain with its salt`,
  });
}

/** Undefined until the table's first round. */
export async function latestRound(
  services: Services,
  game: TableGame,
  patienceMs?: number,
): Promise<TableSnapshot | undefined> {
  return (await services.query('game-engine', 'tableRounds', { game, limit: 1 }, patienceMs)).items[0];
}

/** The reads that many callers share. */
@Injectable()
export class TablesService {
  readonly #feeds = new Map<TableGame, TableFeed>();
  readonly #recent = new Map<TableGame, { round: Promise<TableSnapshot | undefined>; staleAtMs: number }>();

  constructor(private readonly services: Services) {}

  /** The latest round as of a moment ago, for the terms that a chain fixes. A crowd of bets shares one read. */
  recent(game: TableGame): Promise<TableSnapshot | undefined> {
    const known = this.#recent.get(game);
    if (known && performance.now() < known.staleAtMs) return known.round;
    const entry = { round: latestRound(this.services, game, PATIENCE_MS), staleAtMs: Infinity };
    this.#recent.set(game, entry);
    entry.round.then(
      (round) => (entry.staleAtMs = round ? performance.now() + FRESH_MS : 0),
      () => (entry.staleAtMs = 0),
    );
    return entry.round;
  }

  feed(game: TableGame): TableFeed {
    const feed =
      this.#feeds.get(game) ??
      new TableFeed(async (from, limit) => {
        return (await this.services.query('game-engine', 'tableRounds', { game, from, limit }, PATIENCE_MS)).items;
      });
    this.#feeds.set(game, feed);
    return feed;
  }
}
