import { type GameAction, LogEvent, Receipt, Round, RoundEvent, type Terms, termsOf } from '@croupier/contracts';
import { z } from 'zod';

/** What a saved round says of itself, in whichever form it was saved. */
export interface RoundRecord {
  terms: Terms;
  serverSeedHash: string;
  clientSeed: string;
  nonce: number;
  serverSeed?: string;
  moves: GameAction[];
  ending?: { multiplier: string; payout: string; capped: boolean };
}

const WithSeed = z.object({ serverSeed: z.string() });
const Events = z.union([z.array(RoundEvent), z.object({ items: z.array(RoundEvent) }).transform(({ items }) => items)]);

/** For what `verifyRound` has accepted. */
export function recordOf(saved: unknown): RoundRecord | undefined {
  const round = Round.safeParse(saved).data;
  const lines = Receipt.safeParse(saved).data?.events.map(({ line }) => LogEvent.parse(JSON.parse(line)));
  const record = round ? fromRound(round) : fromEvents(lines ?? Events.safeParse(saved).data ?? []);
  return record && { ...record, ...WithSeed.safeParse(saved).data };
}

function fromRound(round: Round): RoundRecord | undefined {
  const { serverSeedHash, clientSeed, nonce, multiplier, payout, capped } = round;
  if (serverSeedHash === null || clientSeed === null || nonce === null) return undefined;
  const moves = round.moves.filter(({ problem }) => !problem).map(({ action }) => action);
  const ending = multiplier !== null && payout !== null ? { multiplier, payout, capped } : undefined;
  return { terms: termsOf(round), serverSeedHash, clientSeed, nonce, moves, ending };
}

export function fromEvents(events: readonly LogEvent[]): RoundRecord | undefined {
  const started = events.find((event) => event.type === 'croupier.round.started.v1')?.data;
  if (!started) return undefined;
  const { serverSeedHash, clientSeed, nonce } = started;
  const reveals = events.filter((event) => event.type === 'croupier.seed.revealed.v1');
  return {
    terms: termsOf(started),
    serverSeedHash,
    clientSeed,
    nonce,
    serverSeed: reveals.find(({ data }) => data.serverSeedHash === serverSeedHash)?.data.serverSeed,
    moves: events.filter((event) => event.type === 'croupier.action.taken.v1').map(({ data }) => data.action),
    ending: events.find((event) => event.type === 'croupier.round.ended.v1')?.data,
  };
}
