import type {
  BetAccepted,
  NonceDrawn,
  NonceRefused,
  PlayerEvent,
  RoundEnded,
  RoundEvent,
  RoundSettled,
  RoundStarted,
  StakeAnswer,
} from '@croupier/contracts';
import { mathOf } from '@croupier/games';
import type { Finding, Seen } from '../findings.js';

/** What the three services have said of one round. */
export interface RoundRecord {
  accepted?: Seen<BetAccepted>;
  drawn?: Seen<NonceDrawn>;
  refused?: Seen<NonceRefused>;
  started?: Seen<RoundStarted>;
  ended?: Seen<RoundEnded>;
  settled?: Seen<RoundSettled>;
  readonly stream: Seen<RoundEvent>[];
  readonly extraStakes: Seen<StakeAnswer>[];
  /** It has a finding, and so cannot count as verified. */
  faulty?: boolean;
  /** It has been reported as never settled. */
  stalled?: boolean;
}

export type RoundPart = BetAccepted | NonceDrawn | NonceRefused | RoundSettled | StakeAnswer | RoundEvent;

/** Far more than any game takes. It bounds what a log can make its reader hold. */
const MAX_ROUND_EVENTS = 10_000;
/** Each answer gives four times as many bytes, up to a limit. More could only put off a round's deadline. */
const MAX_BYTE_REQUESTS = 16;
/** A round between two services moves on in moments, or when it is re-driven. After this long it has been left. */
export const STALLED_MS = 15 * 60_000;

export function newRecord(): RoundRecord {
  return { stream: [], extraStakes: [] };
}

export function isOfRound(event: PlayerEvent): event is RoundPart {
  const { type } = event;
  if (type === 'croupier.bet.refused.v1' || type === 'croupier.rounding.credited.v1') return false;
  if (type === 'croupier.funds.moved.v1' || type === 'croupier.debit.reversed.v1') return false;
  return event.source === '/croupier/game-engine' || 'roundId' in event.data;
}

export function* fileEvent(record: RoundRecord, { event, at }: Seen<RoundPart>): Generator<Finding> {
  const hasRoom = record.stream.length + record.extraStakes.length < MAX_ROUND_EVENTS;
  if (!hasRoom || !file(record, { event, at })) {
    yield { code: 'request_repeated', at, message: `the round has one ${event.type} too many` };
  } else if (event.type === 'croupier.nonce.drawn.v1' && record.stream.length > 0) {
    yield { code: 'stream_broken', at, message: 'the nonce was drawn after the round had started' };
  }
}

/** False if the round already has such an event. */
function file(record: RoundRecord, { event, at }: Seen<RoundPart>): boolean {
  switch (event.type) {
    case 'croupier.bet.accepted.v1':
      return (record.accepted ??= { event, at }).event === event;
    case 'croupier.nonce.drawn.v1':
      return !record.refused && (record.drawn ??= { event, at }).event === event;
    case 'croupier.nonce.refused.v1':
      return !record.drawn && (record.refused ??= { event, at }).event === event;
    case 'croupier.round.settled.v1':
      return (record.settled ??= { event, at }).event === event;
    case 'croupier.stake.added.v1':
    case 'croupier.stake.refused.v1':
      record.extraStakes.push({ event, at });
      return true;
    case 'croupier.bytes.received.v1':
      if (record.ended || record.stream.filter((seen) => seen.event.type === event.type).length >= MAX_BYTE_REQUESTS)
        return false;
      break;
    case 'croupier.round.started.v1':
      record.started ??= { event, at };
      break;
    case 'croupier.round.ended.v1':
      record.ended ??= { event, at };
      break;
    default:
      break;
  }
  record.stream.push({ event, at });
  return true;
}

/** An unsettled round's last event, and the time by which the next must come. */
export function deadlineOf({ accepted, drawn, started, ended, stream }: RoundRecord) {
  const last = stream.at(-1) ?? drawn ?? accepted;
  const mayIdle = started && !ended && mathOf(started.event.data)?.game.action;
  const idleMs = mayIdle ? started.event.data.idleSeconds * 1000 : 0;
  return last && { last, dueMs: Date.parse(last.event.time) + idleMs + STALLED_MS };
}
