import type { LogEvent, RoundEvent } from '@croupier/contracts';
import { gamesByRules } from '@croupier/games';
import type { Finding, Findings, Seen } from './findings.js';
import { faultsOf, isComplete, ownerOf, type RoundRecord } from './round-record.js';
import { type SeedClaim, seedFaults } from './seed-check.js';
import type { SeedHistory } from './seed-history.js';

export interface RoundCounts {
  rounds: number;
  /** Settled, replayed and checked against the revealed seed, with no finding. */
  verified: number;
  /** Settled and replayed with no finding; the bytes can be checked once the player rotates. */
  awaitingReveal: number;
  /** Not yet settled when the log ends. */
  inPlay: number;
}

const STAGE_TYPES = [
  'croupier.bet.accepted.v1',
  'croupier.nonce.drawn.v1',
  'croupier.stake.added.v1',
  'croupier.stake.refused.v1',
  'croupier.round.settled.v1',
] as const;

/** What the wallet and seed-service say of a round. */
type Stage = Extract<LogEvent, { type: (typeof STAGE_TYPES)[number] }>;

export function isStage(event: LogEvent): event is Stage {
  return STAGE_TYPES.some((type) => type === event.type);
}

/** A round between two services moves on in moments, or when it is re-driven. After this long it has been left. */
const STALLED_MS = 15 * 60_000;

/** Gathers each round's events. A settled round is checked at once, and only its claim on the seed is kept. */
export class RoundAudit {
  readonly #gathering = new Map<string, RoundRecord>();
  readonly #claims = new Map<string, SeedClaim>();

  constructor(
    private readonly findings: Findings,
    private readonly seeds: SeedHistory,
  ) {}

  add(seen: Seen<Stage | RoundEvent>): void {
    const { event, at } = seen;
    const roundId = event.source === '/croupier/game-engine' ? event.subject : event.data.roundId;
    const record = this.#gathering.get(roundId) ?? { stream: [], extraStakes: [] };
    if (this.#claims.has(roundId) || !file(record, seen)) {
      this.findings.add({ code: 'request_repeated', roundId, at, message: `the round has one ${event.type} too many` });
    } else if (isComplete(record)) {
      this.#gathering.delete(roundId);
      this.#check(roundId, record);
    } else {
      this.#gathering.set(roundId, record);
    }
  }

  /** `lastTime` is the moment up to which the log is known to be complete. */
  finish(lastTime: string): RoundCounts {
    const counts = { rounds: this.#claims.size + this.#gathering.size, verified: 0, awaitingReveal: 0, inPlay: 0 };
    for (const [roundId, record] of this.#gathering) {
      this.#check(roundId, record);
      this.#report(roundId, ownerOf(record), stalled(record, Date.parse(lastTime)));
    }
    for (const claim of this.#claims.values()) {
      const pair = this.seeds.pair(claim.serverSeedHash);
      if (pair) this.#report(claim.roundId, pair.playerId, seedFaults(claim, pair));
      if (this.findings.faultyRounds.has(claim.roundId) || this.#gathering.has(claim.roundId)) continue;
      counts[pair?.revealed ? 'verified' : 'awaitingReveal']++;
    }
    counts.inPlay = [...this.#gathering.keys()].filter((roundId) => !this.findings.faultyRounds.has(roundId)).length;
    return counts;
  }

  #check(roundId: string, record: RoundRecord): void {
    this.#report(roundId, ownerOf(record), faultsOf(record));
    const { drawn, started, ended } = record;
    if (!drawn) return;
    this.#claims.set(roundId, {
      roundId,
      serverSeedHash: drawn.event.data.serverSeedHash,
      nonce: drawn.event.data.nonce,
      at: (ended ?? drawn).at,
      clientSeed: started?.event.data.clientSeed,
      bytes: ended?.event.data.bytes,
      endedAt: ended?.event.time,
    });
  }

  #report(roundId: string, playerId: string | undefined, faults: Iterable<Finding>): void {
    for (const fault of faults) this.findings.add({ ...fault, roundId, playerId });
  }
}

/** False if the round already has such an event. */
function file(record: RoundRecord, { event, at }: Seen<Stage | RoundEvent>): boolean {
  switch (event.type) {
    case 'croupier.bet.accepted.v1':
      return (record.accepted ??= { event, at }).event === event;
    case 'croupier.nonce.drawn.v1':
      return (record.drawn ??= { event, at }).event === event;
    case 'croupier.round.settled.v1':
      return (record.settled ??= { event, at }).event === event;
    case 'croupier.stake.added.v1':
    case 'croupier.stake.refused.v1':
      record.extraStakes.push({ event, at });
      return true;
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

function* stalled(
  { accepted, drawn, started, ended, settled, stream }: RoundRecord,
  endMs: number,
): Generator<Finding> {
  const last = stream.at(-1) ?? drawn ?? accepted;
  const mayIdle = started && !ended && gamesByRules.get(started.event.data.rules)?.action;
  const idleMs = mayIdle ? started.event.data.idleSeconds * 1000 : 0;
  if (last && !settled && Date.parse(last.event.time) + idleMs + STALLED_MS < endMs) {
    const message = `the stake was never settled: nothing has happened to the round since ${last.event.time}`;
    yield { code: 'round_incomplete', at: last.at, message };
  }
}
