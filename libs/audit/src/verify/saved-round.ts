/** The three forms in which the API gives a round, behind one face. */
import {
  invalidRequest,
  isSeatEvent,
  KeptRound,
  type Problem,
  Receipt,
  RoundEvent,
  type RoundStarted,
  TableEvent,
} from '@croupier/contracts';
import { sharedGameOf } from '@croupier/games';
import { seatPlayOf } from '@croupier/rounds';
import { z } from 'zod';
import { withRulesPayout } from '../round/funding.js';
import { notPlayed, type PlayChecks } from './checks.js';
import { refusal } from './claim.js';
import { type OpenedReceipt, openReceipt } from './receipt.js';
import { checkEvents } from './round-events.js';
import { checkView } from './round-view.js';
import type { SavedSeat } from './seat.js';
import { withCanonicalTimes } from './times.js';

const MAX_STEPS = 10_000;
/** Only a slot, or a round of more moves, reads more. The whole stream takes milliseconds, which a list would feel. */
const SHORT = { moves: 100, bytes: 1_024 };

export interface SavedRound {
  readonly id: string;
  readonly terms: Omit<RoundStarted['data'], 'idleSeconds'>;
  /** What the round says that no replay of this file can confirm. */
  readonly notes: string[];
  readonly receipt?: OpenedReceipt;
  /** How much of its stream is sure to be enough, if that is less than the most that a round can have. */
  readonly streamLength?: number;
  /** `bytes` is the round's stream, if the right seed is known. */
  check(bytes: Uint8Array | undefined): PlayChecks;
}

export type SavedBetAtTable = SavedSeat & Pick<SavedRound, 'id' | 'receipt'>;
type Read = SavedRound | SavedBetAtTable | { problem: Problem };

const REFUSED = "a step was refused for want of stake; only the wallet's log can show that the refusal was due";
const IDLE = 'the round ended as idle; only its events can show that its time had run out';

const Events = z.object({ items: z.array(RoundEvent).max(MAX_STEPS) });
const TableEvents = z.object({ items: z.array(TableEvent).max(MAX_STEPS) });
const OfTable = z.object({ items: z.tuple([z.object({ subject: z.string().includes('/') })], z.unknown()) });
const View = KeptRound.extend({ moves: KeptRound.shape.moves.max(MAX_STEPS) });

export function readSavedRound(saved: unknown): Read {
  const json = withCanonicalTimes(saved);
  if (Array.isArray(json)) return readEvents({ items: json });
  if (typeof json === 'object' && json !== null) {
    if ('sent' in json) return refusal('file', "holds a player's evidence of a whole pair, and not one round");
    if ('checkpoint' in json) return readReceipt(json);
    if ('items' in json) return readEvents(json);
    if ('game' in json) return readView(json);
  }
  return refusal('file', 'must hold the answer to GET /v1/rounds/{id}, or to its /events or /receipt');
}

function readReceipt(json: object): Read {
  const { data, error } = Receipt.safeParse(json);
  const receipt = error ? { problem: invalidRequest(error) } : openReceipt(data);
  if ('problem' in receipt) return receipt;
  const saved = readEvents({ items: receipt.stream });
  return 'problem' in saved ? saved : { ...saved, receipt };
}

function readEvents(json: object): Read {
  if (z.object({ items: z.array(KeptRound).min(1) }).safeParse(json).success) {
    return refusal('file', 'holds a list of rounds; save one of them by itself');
  }
  if (OfTable.safeParse(json).success) return readTableEvents(json);
  const { data, error } = Events.safeParse(json);
  if (error) return { problem: invalidRequest(error) };
  const started = data.items.find((event) => event.type === 'croupier.round.started.v1');
  if (!started) return refusal('items', 'no event starts the round, so there is nothing to check');
  return {
    id: started.subject,
    terms: started.data,
    notes: data.items.some(({ type }) => type === 'croupier.action.refused.v1') ? [REFUSED] : [],
    check: (bytes) => checkEvents(started, data.items, bytes),
  };
}

function readTableEvents(json: object): Read {
  const { data, error } = TableEvents.safeParse(json);
  if (error) return { problem: invalidRequest(error) };
  const { items } = data;
  const own = items.filter(isSeatEvent);
  const [first, play] = [own[0], seatPlayOf(items, '')];
  if (!first || first.type === 'croupier.seat.ended.v1' || !play) {
    return refusal('items', 'no event seats the bet, so there is nothing to check');
  }
  const isOneBet =
    own.every((event) => event.data.roundId === first.data.roundId) &&
    items.every(
      ({ subject, streamversion }, i) =>
        subject === first.subject && streamversion > (items[i - 1]?.streamversion ?? 0),
    ) &&
    new Set(items.map(({ type }) => type)).size === items.length;
  if (!isOneBet) return refusal('items', "must be one bet's events and its table's, each once and in order");
  return { id: first.data.roundId, terms: first.data, play };
}

function readView(json: object): Read {
  const { data: view, error } = View.safeParse(json);
  if (error) return { problem: invalidRequest(error) };
  const data = withRulesPayout(view);
  if (sharedGameOf(data) && (data.table ?? data.endedAt)) return { id: data.id, terms: data, play: data };
  const { serverSeedHash, clientSeed, nonce } = data;
  if (serverSeedHash === null || clientSeed === null || nonce === null) {
    return refusal('nonce', 'the round had not been dealt when it was saved; save it again');
  }
  const round = { ...data, serverSeedHash, clientSeed, nonce };
  const why = round.payout === null ? 'the round had not ended, and ' : '';
  return {
    id: round.id,
    terms: round,
    streamLength: round.moves.length <= SHORT.moves && round.draw && !round.draw.spins ? SHORT.bytes : undefined,
    notes: [
      ...(round.moves.some(({ problem }) => problem) ? [REFUSED] : []),
      ...(round.endReason === 'idle' ? [IDLE] : []),
    ],
    check: (bytes) => (bytes ? checkView(round, bytes) : notPlayed(`${why}it takes the server seed to replay it`)),
  };
}
