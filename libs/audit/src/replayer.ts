import {
  copyForTables,
  FIRST_SHARD,
  HOUSE_STREAM,
  isPlayerEvent,
  type LogEvent,
  placeOf,
  type PlayerEvent,
  TABLES_KEY,
} from '@croupier/contracts';
import type { SignatureCheck } from '@croupier/fairness';
import { type Seen, UnusableLogError } from './findings.js';
import { checkTerms } from './house/check-terms.js';
import { followStart } from './house/starts.js';
import { followHouse, HouseAt, type HouseState, mayUseOwnWallet, newHouse } from './house/state.js';
import { checkClaims, noResults, type Results, type Reveal } from './results.js';
import { PlayerAudit } from './player/player-audit.js';
import { followStanding, isClockKnownAt } from './player/standing.js';
import { newPlayer, type PlayerState, readPlayer, roundsOf, writePlayer } from './player/state.js';
import { readEvent } from './read-event.js';
import { checkRound } from './round/checks.js';
import { deadlineOf } from './round/record.js';
import { forgeryIn } from './round/signatures.js';
import { countOneSided, firstDueMs } from './table/bets.js';
import { newTables, type TablesState } from './table/state.js';
import { isSharedStake, TablesAudit } from './table/tables-audit.js';
import type { TablesSummary } from './table/tables-report.js';
import { noteTime } from './totals.js';

/** Lines of the log, with where each was read. */
export interface Lines {
  readonly texts: readonly string[];
  readonly places: readonly string[];
  /** Whose log each is from. Without them, all are of one log. */
  readonly shards?: readonly number[];
  /** The indexes of copies, for the tables or of the house's lines. Each counts, and is checked, under its own key. */
  readonly copies?: readonly number[];
  /** The log's start was not read. */
  readonly partial?: boolean;
}

export interface SavedPlayer {
  readonly playerId: string;
  /** JSON. */
  readonly state: string;
  /** When the first of the player's rounds in play will count as never settled. */
  readonly dueMs?: number;
  /** The house's state, for a replayer that only follows it. */
  readonly isCopy?: true;
}

interface Context {
  readonly partial: boolean;
  readonly shard: number;
}

/** What one replayer must load: its own players, and the house. */
export function shareOf(players: readonly SavedPlayer[], isOwn: (playerId: string) => boolean): SavedPlayer[] {
  return players.flatMap((player) => {
    if (isOwn(player.playerId)) return player;
    return player.playerId === HOUSE_STREAM ? { ...player, isCopy: true } : [];
  });
}

/**
 * Replays the events of some of the players, and perhaps of the tables. No check spans two of the log's
 * partition keys but the house's, so any number of replayers can share a log if each gets a copy of the house's lines.
 */
export class Replayer {
  readonly #players = new Map<string, PlayerState>();
  #tables?: TablesState;
  /** By shard: what its house's stream has said, and, in one replayer only, how far that stream has come. */
  readonly #houses = new Map<number, HouseState>();
  readonly #houseStreams = new Map<number, PlayerState>();
  #unsaved?: Iterator<SavedPlayer, undefined>;

  /** With `onlyShard`, it is given that shard's log alone, and so sees one side of a bet that crosses shards. */
  constructor(
    private readonly checkSignature?: SignatureCheck,
    private readonly onlyShard?: number,
  ) {}

  read({ texts, places, shards, copies, partial = false }: Lines): Results {
    const [results, isCopy] = [noResults(), new Set(copies)];
    for (const [i, text] of texts.entries()) {
      const [at, shard] = [places[i] ?? '', shards?.[i] ?? FIRST_SHARD];
      const { key, value } = parseLine(text, at);
      const [read, isOfTables] = [readEvent(value), key === TABLES_KEY];
      // Another shard has no tables, but it has stakes for them.
      const isMisplaced = isOfTables && !isCopy.has(i) && (this.onlyShard ?? shard) !== FIRST_SHARD;
      if (isOfTables && !isMisplaced && 'event' in read)
        this.#readForTables({ event: read.event, at }, results, { partial, shard });
      if (key === HOUSE_STREAM && 'event' in read && read.event.source === '/croupier/wallet') {
        const change = followHouse(this.#houseOf(shard), read.event);
        const place = shard === FIRST_SHARD ? { at } : { at, shard };
        if (change && !isCopy.has(i)) results.house.changes.push({ ...change, ...place });
      }
      if (isCopy.has(i)) continue;
      results.totals.events++;
      if ('fault' in read) {
        const message = `the event is malformed, or from a newer release: ${read.fault}`;
        results.findings.push({ code: 'malformed_event', at, message, playerId: key });
        continue;
      }
      const { event } = read;
      const forgery = forgeryIn(event, this.checkSignature);
      if (forgery) results.findings.push({ ...forgery, at, playerId: key });
      if (shard === FIRST_SHARD) noteTime(results.totals, event.source, event.time);
      if (event.type === 'croupier.shard.changed.v1') results.house.shards.push(event.data.shard);
      const isStart = event.type === 'croupier.service.started.v1';
      const isOfHouse = isStart || event.type === 'croupier.terms.announced.v1';
      const isMisfiled = isOfHouse
        ? key !== HOUSE_STREAM || event.subject !== key
        : isPlayerEvent(event) === isOfTables;
      if (isMisfiled || isMisplaced) {
        const message = isMisfiled
          ? 'the event is filed under the wrong key'
          : 'only the first shard has chains and tables';
        results.findings.push({ code: 'stream_broken', at, message, playerId: key });
      } else if (isStart) {
        followStart(this.#stateOf(key, partial, shard), { event, at }, results);
      } else if (isPlayerEvent(event)) {
        const isShared = isSharedStake(event) && copyForTables(text, key) !== undefined;
        this.#readForPlayer(key, { event, at }, results, { partial, shard, isShared });
      }
    }
    return results;
  }

  #readForPlayer(
    key: string,
    { event, at }: Seen<PlayerEvent>,
    results: Results,
    { partial, shard, isShared }: Context & { isShared: boolean },
  ): void {
    const [state, houseState] = [this.#stateOf(key, partial, shard), this.#houseOf(shard)];
    const audit = new PlayerAudit(key, state, results);
    const { shard: home = FIRST_SHARD } = state;
    if (shard !== home) {
      // The second shard's events are passed over: held against the first's, every one of them would be a finding.
      const message = `the player has events on shard ${home} and on shard ${shard}, and so two balances and two sets of limits`;
      if (!state.isSplit) audit.report({ code: 'player_split', at, message });
      state.isSplit = true;
      return;
    }
    const isRefusal = event.type === 'croupier.bet.refused.v1' || event.type === 'croupier.stake.refused.v1';
    audit.add({ event, at }, isShared, isRefusal && mayUseOwnWallet(houseState, key, partial));
    const isClockKnown = isClockKnownAt(event.time, state.standing);
    const ignored = key === HOUSE_STREAM ? undefined : followStanding(state, event, houseState);
    if (ignored) audit.report({ ...ignored, roundId: 'roundId' in event.data ? event.data.roundId : undefined, at });
    if (event.type !== 'croupier.bet.accepted.v1' || isShared) return;
    const house = new HouseAt(houseState, key, event.time, isClockKnown);
    const unannounced = checkTerms(house, { event, at }, results.house, partial);
    if (unannounced) audit.report(unannounced);
  }

  #readForTables({ event, at }: Seen<LogEvent>, results: Results, { partial, shard }: Context): void {
    const audit = new TablesAudit((this.#tables ??= newTables(partial)), results, this.onlyShard !== undefined);
    audit.add({ event, at }, this.onlyShard ?? shard);
    if (event.type !== 'croupier.bet.accepted.v1' || !isSharedStake(event)) return;
    // The tables do not follow the player's stream, but a bet for them has a date that was not taken over.
    const { placedAt = event.time } = event.data;
    const house = new HouseAt(this.#houseOf(shard), event.subject, placedAt < event.time ? placedAt : event.time);
    const unannounced = checkTerms(house, { event, at }, results.house, partial);
    if (unannounced) audit.bets.report(unannounced);
  }

  #houseOf(shard: number): HouseState {
    let house = this.#houses.get(shard);
    if (!house) this.#houses.set(shard, (house = newHouse()));
    return house;
  }

  #stateOf(key: string, partial: boolean, shard: number): PlayerState {
    const known = key === HOUSE_STREAM ? this.#houseStreams.get(shard) : this.#players.get(key);
    if (known) return known;
    const state = newPlayer(partial, shard);
    if (key === HOUSE_STREAM) this.#houseStreams.set(shard, state);
    else this.#players.set(copyOf(key), state);
    return state;
  }

  *#states(): Generator<[string, PlayerState]> {
    for (const [shard, state] of this.#houseStreams) yield [HOUSE_STREAM, { ...state, house: this.#houseOf(shard) }];
    yield* this.#players;
  }

  check({ reveal, claims }: { reveal: Reveal; claims: readonly string[] }): Results {
    const results = noResults();
    checkClaims(reveal, claims, results);
    return results;
  }

  /**
   * Reports, once, each round that should have been settled by now. With `all`, it checks the others too. The first
   * shard's log is complete up to `nowMs`, and each other's up to its entry in `shardsMs`.
   */
  overdue({ nowMs, shardsMs, all }: { nowMs: number; shardsMs?: ReadonlyMap<number, number>; all?: boolean }): Results {
    const results = noResults();
    const completeMs = (shard = FIRST_SHARD) =>
      shard === FIRST_SHARD || !shardsMs ? nowMs : (shardsMs.get(shard) ?? 0);
    if (this.#tables) new TablesAudit(this.#tables, results).bets.overdue(completeMs);
    for (const [playerId, state] of this.#states()) {
      const audit = new PlayerAudit(playerId, state, results);
      for (const [roundId, record] of roundsOf(state)) {
        const deadline = record.stalled ? undefined : deadlineOf(record);
        const isLate = deadline !== undefined && deadline.dueMs < completeMs(state.shard);
        if (isLate || all) for (const fault of checkRound(record).faults) audit.report({ ...fault, roundId });
        if (!isLate) continue;
        const message = `the stake was never settled: nothing has happened to the round since ${deadline.last.event.time}`;
        audit.report({ code: 'round_incomplete', roundId, at: deadline.last.at, message });
        record.stalled = true;
      }
    }
    return results;
  }

  tables(): TablesSummary {
    const tables = this.#tables;
    return { chains: tables?.chains ?? [], outages: tables?.outages, oneSided: tables ? countOneSided(tables) : 0 };
  }

  load(players: readonly SavedPlayer[]): void {
    for (const { playerId, state, isCopy } of players) {
      if (playerId === TABLES_KEY) this.#tables = JSON.parse(state) as TablesState;
      else if (playerId !== HOUSE_STREAM) this.#players.set(playerId, readPlayer(state));
      else {
        const stream = readPlayer(state);
        const { shard = FIRST_SHARD, house = newHouse() } = stream;
        this.#houses.set(shard, house);
        if (!isCopy) this.#houseStreams.set(shard, stream);
      }
    }
  }

  /** The next players in turn. When it has given them all it gives none, and then starts again. */
  save(most: number): SavedPlayer[] {
    const saved: SavedPlayer[] = [];
    const unsaved = (this.#unsaved ??= this.#saveAll());
    for (let next; saved.length < most && (next = unsaved.next().value);) saved.push(next);
    if (saved.length === 0) this.#unsaved = undefined;
    return saved;
  }

  *#saveAll(): Generator<SavedPlayer, undefined> {
    if (this.#tables)
      yield { playerId: TABLES_KEY, state: JSON.stringify(this.#tables), dueMs: firstDueMs(this.#tables) };
    for (const [playerId, state] of this.#states()) {
      const deadlines = roundsOf(state).flatMap(([, record]) =>
        record.stalled ? [] : (deadlineOf(record)?.dueMs ?? []),
      );
      const dueMs = deadlines.length > 0 ? deadlines.reduce((a, b) => Math.min(a, b)) : undefined;
      yield { playerId, state: writePlayer(state), dueMs };
    }
  }
}

/** The key is read as it was when this replayer was chosen, whatever else the line may say. */
function parseLine(text: string, at: string): { key: string; value: unknown } {
  try {
    return { value: JSON.parse(text), key: placeOf(text)?.key ?? '' };
  } catch {
    throw new UnusableLogError(`${at}: the line is not JSON, or is cut short`);
  }
}

/** A slice would keep all the text that was read with it in memory. */
function copyOf(text: string): string {
  return JSON.parse(JSON.stringify(text)) as string;
}
