/** What replay lists of the house beside its findings. None of it is a fault. */
import { type Announcement, type ControlValue, latest, type ServiceStart } from '@croupier/contracts';

const MAX_LISTED = 10_000;

/** Only for a shard after the first. */
interface OnShard {
  readonly shard?: number;
}

export interface TermsChange extends OnShard {
  readonly time: string;
  /** Of announced terms, or of a control that sets a cap. */
  readonly name: string;
  /** Null for the first that was read. */
  readonly old: Announcement['terms'] | ControlValue;
  readonly new: Announcement['terms'] | ControlValue;
  readonly at: string;
}

/** A round that was staked on terms after their successor had been announced, in the time that both were in force. */
export interface OverlapRound {
  readonly time: string;
  readonly roundId: string;
  readonly playerId: string;
  readonly name: string;
  readonly terms: Announcement['terms'] | ControlValue;
  readonly at: string;
}

/** Terms that rounds were staked on with no announcement, from the first such stake to the last. */
export interface AssumedTerms {
  readonly name: string;
  readonly terms: Announcement['terms'];
  readonly first: string;
  readonly last: string;
  readonly rounds: number;
}

/** By name and terms. */
type Assumed = Map<string, AssumedTerms>;

export function addAssumed(all: Assumed, more: AssumedTerms): void {
  const key = JSON.stringify([more.name, more.terms]);
  const { first = more.first, last = more.last, rounds = 0 } = all.get(key) ?? {};
  if (rounds === 0 && all.size >= MAX_LISTED) return;
  all.set(key, {
    ...more,
    first: first < more.first ? first : more.first,
    last: latest(last, more.last),
    rounds: rounds + more.rounds,
  });
}

/** Starts of one service on one build, with none on another build between them. */
export interface BuildRun extends ServiceStart, OnShard {
  readonly firstStart: string;
  readonly lastStart: string;
  readonly starts: number;
}

export interface HouseNotes {
  /** Rounds whose terms had no announcement in what was read, and needed none. */
  unannounced: number;
  readonly assumed: Assumed;
  readonly changes: TermsChange[];
  readonly overlaps: OverlapRound[];
  readonly starts: (ServiceStart & OnShard & { time: string })[];
  /** Those that the house has named. */
  readonly shards: number[];
}

export const noHouseNotes = (): HouseNotes => ({
  unannounced: 0,
  assumed: new Map(),
  changes: [],
  overlaps: [],
  starts: [],
  shards: [],
});

/** The lists are capped, and the counts are not. */
export interface HouseReport {
  terms: {
    unannounced: number;
    assumed: AssumedTerms[];
    changeCount: number;
    changes: TermsChange[];
    overlapCount: number;
    overlaps: OverlapRound[];
  };
  builds: BuildRun[];
}

const places = new Intl.Collator('en', { numeric: true });
const earliest = (rounds: OverlapRound[]) =>
  rounds.toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time) || places.compare(a.at, b.at)).slice(0, MAX_LISTED);

/** Gathers the replayers' notes. Only one has the changes and starts, so those come in the log's order. */
export class HouseLists {
  readonly #terms: HouseReport['terms'];
  readonly #assumed: Assumed = new Map();
  readonly #builds: BuildRun[];

  /** `earlierRounds` count as unannounced if the state that they are in was saved without these lists. */
  constructor(saved: HouseReport | undefined, earlierRounds: number) {
    const none = {
      unannounced: earlierRounds,
      assumed: [],
      changeCount: 0,
      changes: [],
      overlapCount: 0,
      overlaps: [],
    };
    this.#terms = saved?.terms ?? none;
    for (const each of this.#terms.assumed) addAssumed(this.#assumed, each);
    this.#builds = saved?.builds ?? [];
  }

  add({ unannounced, assumed, changes, overlaps, starts }: HouseNotes): void {
    const terms = this.#terms;
    terms.unannounced += unannounced;
    for (const each of assumed.values()) addAssumed(this.#assumed, each);
    terms.changeCount += changes.length;
    terms.overlapCount += overlaps.length;
    for (const change of changes) if (terms.changes.length < MAX_LISTED) terms.changes.push(change);
    for (const round of overlaps) {
      if (terms.overlaps.push(round) === 2 * MAX_LISTED) terms.overlaps = earliest(terms.overlaps);
    }
    for (const start of starts) this.#addStart(start);
  }

  get report(): HouseReport {
    const inOrder = [...this.#assumed].sort(([keyA, a], [keyB, b]) => (a.first + keyA < b.first + keyB ? -1 : 1));
    const assumed = inOrder.map(([, each]) => each);
    return { terms: { ...this.#terms, assumed, overlaps: earliest(this.#terms.overlaps) }, builds: this.#builds };
  }

  #addStart({ time, ...start }: HouseNotes['starts'][number]): void {
    const builds = this.#builds;
    const index = builds.findLastIndex(({ service, shard }) => service === start.service && shard === start.shard);
    const run = builds[index];
    if (run?.build === start.build) builds[index] = { ...run, lastStart: time, starts: run.starts + 1 };
    else if (builds.length < MAX_LISTED) builds.push({ ...start, firstStart: time, lastStart: time, starts: 1 });
  }
}
