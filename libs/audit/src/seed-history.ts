import type { SeedEvent } from '@croupier/contracts';
import { commitmentOf } from '@croupier/fairness';
import type { FindingCode, Findings, Seen } from './findings.js';

export interface PairHistory {
  readonly playerId: string;
  clientSeed?: string;
  nonces: number;
  /** `genuine` says that the seed matches its commitment. */
  revealed?: { readonly serverSeed: string; readonly time: string; readonly genuine: boolean };
}

/** The commitments of a player's pair in use and of the seed that is to follow it. */
interface Live {
  active?: string;
  next?: string;
}

type Fault = readonly [FindingCode, string];
type DataOf<Type extends SeedEvent['type']> = Extract<SeedEvent, { type: Type }>['data'];

/** Follows each player's seeds: committed first, used from nonce 0 without gaps, and revealed as committed. */
export class SeedHistory {
  readonly #pairs = new Map<string, PairHistory>();
  readonly #players = new Map<string, Live>();

  constructor(private readonly findings: Findings) {}

  pair(serverSeedHash: string): PairHistory | undefined {
    return this.#pairs.get(serverSeedHash);
  }

  add({ event, at }: Seen<SeedEvent>): void {
    const playerId = event.subject;
    const live = this.#players.get(playerId) ?? {};
    this.#players.set(playerId, live);
    const roundId = 'roundId' in event.data ? event.data.roundId : undefined;
    for (const [code, message] of this.#apply(event, live)) this.findings.add({ code, message, roundId, playerId, at });
  }

  *#apply(event: SeedEvent, live: Live): Generator<Fault> {
    const hash = event.data.serverSeedHash;
    const pair = this.#pairs.get(hash);
    if (event.type === 'croupier.seed.committed.v1') {
      if (pair) yield ['commitment_broken', `the seed ${hash} was committed to before`];
      if (live.next !== undefined) yield ['commitment_broken', `the commitment ${live.next} was replaced, unused`];
      if (!pair) this.#pairs.set(hash, { playerId: event.subject, nonces: 0 });
      live.next = hash;
    } else if (pair?.playerId !== event.subject) {
      yield ['commitment_broken', `the seed ${hash} was not committed to beforehand for this player`];
    } else if (event.type === 'croupier.pair.activated.v1') {
      yield* activate(event.data, pair, live);
    } else if (event.type === 'croupier.nonce.drawn.v1') {
      yield* draw(event.data, pair, live);
    } else if (event.type === 'croupier.seed.revealed.v1') {
      yield* reveal(event.data, event.time, pair, live);
    }
  }
}

function* activate(data: DataOf<'croupier.pair.activated.v1'>, pair: PairHistory, live: Live): Generator<Fault> {
  const hash = data.serverSeedHash;
  if (live.next !== hash) yield ['commitment_broken', `the seed ${hash} is not the one that was promised as next`];
  if (live.active !== undefined) yield ['commitment_broken', `the pair ${live.active} was dropped, unrevealed`];
  pair.clientSeed = data.clientSeed;
  live.active = hash;
  live.next = undefined;
}

function* draw(data: DataOf<'croupier.nonce.drawn.v1'>, pair: PairHistory, live: Live): Generator<Fault> {
  const { serverSeedHash: hash, nonce } = data;
  if (pair.revealed) yield ['early_reveal', `nonce ${nonce} was drawn after the seed ${hash} was revealed`];
  else if (live.active !== hash) yield ['commitment_broken', `nonce ${nonce} is not from the active pair`];
  if (nonce > pair.nonces) yield ['nonce_broken', `nonce ${nonce} was drawn, skipping ${pair.nonces}`];
  if (nonce < pair.nonces) yield ['nonce_broken', `nonce ${nonce} was drawn again`];
  pair.nonces = Math.max(pair.nonces, nonce + 1);
}

function* reveal(
  { serverSeedHash: hash, serverSeed, rounds }: DataOf<'croupier.seed.revealed.v1'>,
  time: string,
  pair: PairHistory,
  live: Live,
): Generator<Fault> {
  const genuine = commitmentOf(serverSeed) === hash;
  if (!genuine) yield ['commitment_broken', `the revealed seed does not match its commitment ${hash}`];
  if (live.active !== hash) yield ['commitment_broken', `the seed ${hash} was revealed while it was not active`];
  // The player sends the new client seed to cause this reveal, so the next commitment has to be older.
  if (live.next === undefined) yield ['commitment_broken', 'no next seed was committed to before the rotation'];
  if (rounds !== pair.nonces) yield ['nonce_broken', `the pair ${hash} claims ${rounds} rounds, not ${pair.nonces}`];
  pair.revealed = { serverSeed, time, genuine };
  if (live.active === hash) live.active = undefined;
}
