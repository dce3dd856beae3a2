import {
  type GameAction,
  isSeatEvent,
  isTableEvent,
  KeptRound,
  LogEvent,
  type RoundProgress,
  Receipt,
  type TableRound,
  type Terms,
  termsOf,
} from '@croupier/contracts';
import { seatPlayOf } from '@croupier/rounds';
import { z } from 'zod';

/** What a saved round says of itself, in whichever form it was saved. It has `seeds`, or else a `table`. */
export interface RoundRecord {
  terms: Terms;
  seeds?: { serverSeedHash: string; clientSeed: string; nonce: number };
  serverSeed?: string;
  table?: TableRound;
  moves: GameAction[];
  ending?: { multiplier: string; payout: string; capped: boolean };
}

const WithSeed = z.object({ serverSeed: z.string() });
const Events = z.union([z.array(LogEvent), z.object({ items: z.array(LogEvent) }).transform(({ items }) => items)]);

/** For what `verifyRound` has accepted. */
export function recordOf(saved: unknown): RoundRecord | undefined {
  const round = KeptRound.safeParse(saved).data;
  const lines = Receipt.safeParse(saved).data?.events.map(({ line }) => LogEvent.parse(JSON.parse(line)));
  const record = round ? fromPlay(round, round) : fromEvents(lines ?? Events.safeParse(saved).data ?? []);
  return record && { ...record, ...WithSeed.safeParse(saved).data };
}

function fromPlay(terms: Terms, play: RoundProgress): RoundRecord {
  const { serverSeedHash, clientSeed, nonce, multiplier, payout, capped, table } = play;
  return {
    terms: termsOf(terms),
    seeds:
      serverSeedHash !== null && clientSeed !== null && nonce !== null
        ? { serverSeedHash, clientSeed, nonce }
        : undefined,
    table,
    moves: play.moves.filter(({ problem }) => !problem).map(({ action }) => action),
    ending: multiplier !== null && payout !== null ? { multiplier, payout, capped } : undefined,
  };
}

export function fromEvents(events: readonly LogEvent[]): RoundRecord | undefined {
  const started = events.find((event) => event.type === 'croupier.round.started.v1')?.data;
  if (!started) return fromTableEvents(events);
  const reveals = events.filter((event) => event.type === 'croupier.seed.revealed.v1');
  return {
    terms: termsOf(started),
    seeds: started,
    serverSeed: reveals.find(({ data }) => data.serverSeedHash === started.serverSeedHash)?.data.serverSeed,
    moves: events.filter((event) => event.type === 'croupier.action.taken.v1').map(({ data }) => data.action),
    ending: events.find((event) => event.type === 'croupier.round.ended.v1')?.data,
  };
}

function fromTableEvents(events: readonly LogEvent[]): RoundRecord | undefined {
  const ofTable = events.filter(isTableEvent);
  const [bet, play] = [ofTable.find(isSeatEvent)?.data, seatPlayOf(ofTable, '')];
  return bet && 'game' in bet && play ? fromPlay(bet, play) : undefined;
}
