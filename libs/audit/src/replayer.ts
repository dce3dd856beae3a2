import {
  copyForTables,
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
import { followHouse, HouseAt, mayUseOwnWallet, newHouse } from './house/state.js';
import { checkClaims, noResults, type Results, type Reveal } from './results.js';
import { PlayerAudit } from './player/player-audit.js';
import { followStanding, isClockKnownAt } from './player/standing.js';
import { newPlayer, type PlayerState, readPlayer, roundsOf, writePlayer } from './player/state.js';
import { readEvent } from './read-event.js';
import { checkRound } from './round/checks.js';
import { deadlineOf } from './round/record.js';
import { forgeryIn } from './round/signatures.js';
import { firstDueMs } from './table/bets.js';
import { newTables, type TablesState } from './table/state.js';
import { isSharedStake, TablesAudit } from './table/tables-audit.js';
import type { TablesSummary } from './table/tables-report.js';
import { noteTime } from './totals.js';

/** Lines of the log, with where each was read. */
export interface Lines {
  readonly texts: readonly string[];
  readonly places: readonly string[];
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
  #house = newHouse();
  #unsaved?: Iterator<SavedPlayer, undefined>;

  constructor(private readonly checkSignature?: SignatureCheck) {}

  read({ texts, places, copies, partial = false }: Lines): Results {
    const [results, isCopy] = [noResults(), new Set(copies)];
    for (const [i, text] of texts.entries()) {
      const at = places[i] ?? '';
      const { key, value } = parseLine(text, at);
      const [read, isOfTables] = [readEvent(value), key === TABLES_KEY];
      if (isOfTables && 'event' in read) this.#readForTables({ event: read.event, at }, results, partial);
      if (key === HOUSE_STREAM && 'event' in read && read.event.source === '/croupier/wallet') {
        const change = followHouse(this.#house, read.event);
        if (change && !isCopy.has(i)) results.house.changes.push({ ...change, at });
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
      noteTime(results.totals, event.source, event.time);
      const isStart = event.type === 'croupier.service.started.v1';
      const isOfHouse = isStart || event.type === 'croupier.terms.announced.v1';
      if (isOfHouse ? key !== HOUSE_STREAM || event.subject !== key : isPlayerEvent(event) === isOfTables) {
        results.findings.push({
          code: 'stream_broken',
          at,
          message: 'the event is filed under the wrong key',
          playerId: key,
        });
      } else if (isStart) {
        followStart(this.#stateOf(key, partial), { event, at }, results);
      } else if (isPlayerEvent(event)) {
        this.#readForPlayer(key, { event, at }, results, {
          partial,
          isShared: isSharedStake(event) && copyForTables(text, key) !== undefined,
        });
      }
    }
    return results;
  }

  #readForPlayer(
    key: string,
    { event, at }: Seen<PlayerEvent>,
    results: Results,
    { partial, isShared }: Record<'partial' | 'isShared', boolean>,
  ): void {
    const state = this.#stateOf(key, partial);
    const audit = new PlayerAudit(key, state, results);
    const isRefusal = event.type === 'croupier.bet.refused.v1' || event.type === 'croupier.stake.refused.v1';
    audit.add({ event, at }, isShared, isRefusal && mayUseOwnWallet(this.#house, key, partial));
    const isClockKnown = isClockKnownAt(event.time, state.standing);
    const ignored = key === HOUSE_STREAM ? undefined : followStanding(state, event, this.#house);
    if (ignored) audit.report({ ...ignored, roundId: 'roundId' in event.data ? event.data.roundId : undefined, at });
    if (event.type !== 'croupier.bet.accepted.v1' || isShared) return;
    const house = new HouseAt(this.#house, key, event.time, isClockKnown);
    const unannounced = checkTerms(house, { event, at }, results.house, partial);
    if (unannounced) audit.report(unannounced);
  }

  #readForTables({ event, at }: Seen<LogEvent>, results: Results, partial: boolean): void {
    const audit = new TablesAudit((this.#tables ??= newTables(partial)), results);
    audit.add({ event, at });
    if (event.type !== 'croupier.bet.accepted.v1' || !isSharedStake(event)) return;
    // The tables do not follow the player's stream, but a bet for them has a date that was not taken over.
    const { placedAt = event.time } = event.data;
    const house = new HouseAt(this.#house, event.subject, placedAt < event.time ? placedAt : event.time);
    const unannounced = checkTerms(house, { event, at }, results.house, partial);
    if (unannounced) audit.bets.report(unannounced);
  }

  #stateOf(key: string, partial: boolean): PlayerState {
    let state = this.#players.get(key);
    if (!state) this.#players.set(copyOf(key), (state = newPlayer(partial)));
    return state;
  }

  check({ reveal, claims }: { reveal: Reveal; claims: readonly string[] }): Results {
    const results = noResults();
    checkClaims(reveal, claims, results);
    return results;
  }

  /** Reports, once, each round that should have been settled by this time. With `all`, it checks the others too. */
  overdue({ nowMs, all }: { nowMs: number; all?: boolean }): Results {
    const results = noResults();
    if (this.#tables) new TablesAudit(this.#tables, results).bets.overdue(nowMs);
    for (const [playerId, state] of this.#players) {
      const audit = new PlayerAudit(playerId, state, results);
      for (const [roundId, record] of roundsOf(state)) {
        const deadline = record.stalled ? undefined : deadlineOf(record);
        const isLate = deadline !== undefined && deadline.dueMs < nowMs;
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
    return { chains: this.#tables?.chains ?? [], outages: this.#tables?.outages };
  }

  load(players: readonly SavedPlayer[]): void {
    for (const { playerId, state, isCopy } of players) {
      if (playerId === HOUSE_STREAM) this.#house = readPlayer(state).house ?? newHouse();
      if (playerId === TABLES_KEY) this.#tables = JSON.parse(state) as TablesState;
      else if (!isCopy) this.#players.set(playerId, readPlayer(state));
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
    for (const [playerId, state] of this.#players) {
      const deadlines = roundsOf(state).flatMap(([, record]) =>
        record.stalled ? [] : (deadlineOf(record)?.dueMs ?? []),
      );
      const dueMs = deadlines.length > 0 ? deadlines.reduce((a, b) => Math.min(a, b)) : undefined;
      if (playerId === HOUSE_STREAM) state.house = this.#house;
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
