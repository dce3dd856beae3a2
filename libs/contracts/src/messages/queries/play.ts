import { z } from 'zod';
import { TableGame } from '../../events/chains.js';
import type { RoundEvent } from '../../events/round.js';
import type { TableEvent } from '../../events/table.js';
import { Count, Hash, Id } from '../../fields.js';
import type { Retirement } from '../../http/audit.js';
import { PageQuery } from '../../http/requests.js';
import type { Page, RoundProgress, SeedPair } from '../../http/responses.js';
import type { Chain, SeatedBet, TableBeat, TableSnapshot } from '../../http/tables.js';
import { PlayerKey } from '../../players.js';

export const SEED_QUERIES = {
  pair: z.object({ serverSeedHash: Hash }),
  hasSeeds: z.object({ playerId: PlayerKey }),
  retirement: z.object({}),
  chains: PageQuery.extend({ game: TableGame }),
};

export interface SeedAnswers {
  pair: { playerId: string; pair: SeedPair } | null;
  hasSeeds: boolean;
  retirement: Retirement;
  chains: Page<Chain>;
}

export const MAX_PLAYS_AT_ONCE = 20;

export const ENGINE_QUERIES = {
  plays: z.object({ roundIds: z.array(Id).max(MAX_PLAYS_AT_ONCE) }),
  stream: z.object({ roundId: Id }),
  /** Newest first: up to `limit` of the rounds numbered from `from` to under `before`. */
  tableRounds: z.object({ game: TableGame, from: Count.optional(), before: Count.optional(), limit: Count.max(200) }),
  /** As `tableRounds`, with how far the latest has been played. */
  tableNews: z.object({ game: TableGame, from: Count.optional(), limit: Count.max(200) }),
  tableBets: z.object({ game: TableGame, number: Count }),
};

export interface EngineAnswers {
  /** By round id. A round that has not started is left out. */
  plays: Partial<Record<string, { playerId: string; play: RoundProgress }>>;
  stream: (RoundEvent | TableEvent)[];
  tableRounds: Page<TableSnapshot>;
  tableNews: { rounds: TableSnapshot[]; beat: TableBeat };
  /** The largest first. */
  tableBets: SeatedBet[];
}
