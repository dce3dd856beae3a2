import { latest, type Problem, type RoundEvent } from '@croupier/contracts';
import { decide, evolve, type RoundCommand, type StartedRound } from '@croupier/rounds';
import type { EventBatch } from '@croupier/storage';
import type { LoadedRound } from './stream.js';

/** How many rounds of one seed pair have ended. */
export interface Tally {
  readonly serverSeedHash: string;
  readonly endedRounds: number;
  readonly lastEndedAt?: string;
}

export interface ChangedRound extends LoadedRound {
  readonly roundId: string;
  readonly state: StartedRound;
}

/** The rounds that one batch names, in memory. Nothing here outlives the batch. */
export class RoundBatch {
  readonly #changed = new Map<string, ChangedRound>();
  readonly #newlyEnded = new Map<string, Tally>();

  constructor(
    readonly events: EventBatch<RoundEvent>,
    private readonly stored: ReadonlyMap<string, LoadedRound>,
    private readonly tallies: readonly Tally[],
  ) {}

  get changedRounds(): ChangedRound[] {
    return [...this.#changed.values()];
  }

  /** What this batch adds to each tally. */
  get newlyEnded(): Tally[] {
    return [...this.#newlyEnded.values()];
  }

  wasStored(roundId: string): boolean {
    return this.stored.has(roundId);
  }

  round(roundId: string): LoadedRound | undefined {
    return this.#changed.get(roundId) ?? this.stored.get(roundId);
  }

  tally(serverSeedHash: string): Tally {
    const stored = this.tallies.find((tally) => tally.serverSeedHash === serverSeedHash);
    return sum(stored ?? { serverSeedHash, endedRounds: 0 }, this.#newlyEnded.get(serverSeedHash));
  }

  /** Decides, and appends what was decided. Gives the round as it then stands, and why the command was refused if it was. */
  run(roundId: string, round: LoadedRound, command: RoundCommand): LoadedRound & { problem?: Problem } {
    const decision = decide(round.state, command);
    if ('problem' in decision) return { ...round, ...decision };
    return decision.facts.reduce((before, fact): ChangedRound => {
      const event = this.events.append(roundId, fact, { notBefore: fact.time });
      const state = evolve(before.state, event);
      const after = { roundId, sealedBytes: before.sealedBytes, events: [...before.events, event], state };
      this.#changed.set(roundId, after);
      if (state.ending) this.#countEnding(state);
      return after;
    }, round);
  }

  #countEnding({ terms: { serverSeedHash }, updatedAt }: StartedRound): void {
    const one = { serverSeedHash, endedRounds: 1, lastEndedAt: updatedAt };
    this.#newlyEnded.set(serverSeedHash, sum(one, this.#newlyEnded.get(serverSeedHash)));
  }
}

function sum(tally: Tally, more: Tally | undefined): Tally {
  if (more?.lastEndedAt === undefined) return tally;
  const lastEndedAt = latest(more.lastEndedAt, tally.lastEndedAt);
  return { ...tally, endedRounds: tally.endedRounds + more.endedRounds, lastEndedAt };
}
