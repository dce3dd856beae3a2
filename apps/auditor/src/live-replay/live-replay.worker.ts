/** Replay and the exact figures take processor time, which must not hold up bets where all services share a process. */
import {
  addTotals,
  type Finding,
  noTotals,
  Replayer,
  replayerOf,
  type Results,
  type Reveal,
  shareOf,
} from '@croupier/audit';
import { copyForTables, HOUSE_STREAM, isAnchorLine, placeOf, TABLES_KEY } from '@croupier/contracts';
import { exposeToParent } from '@croupier/threads';
import { workerData } from 'node:worker_threads';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { unpackLinesSync } from '../log/block-format.js';
import type { Block } from '../log/log.entities.js';
import type { DueClaims, LiveReplayRepository } from './live-replay.repository.js';

/** This is thread number `index` of `count`. */
const { index, count, shard } = workerData as Record<'index' | 'count' | 'shard', number>;
const isOurs = (playerId: string) => count === 1 || replayerOf(playerId, count) === index;

type Overdue = Awaited<ReturnType<LiveReplayRepository['overduePlayers']>>;

/** This thread's share of one step: any number of blocks, and then a finish. */
class Share {
  /** A gateway has checked the players' signatures, and a second check would cost as much as all the rest. */
  readonly #replayer = new Replayer(() => true, shard);
  readonly #loaded = new Set<string>();
  readonly #totals = noTotals();
  readonly #findings: Finding[] = [];
  readonly #reveals: Reveal[] = [];
  readonly #claims = new Map<string, string[]>();

  /** Gives the number of players that it holds. */
  async read({ start, lines: packed }: Pick<Block, 'start' | 'lines'>): Promise<number> {
    const lines = { texts: [] as string[], places: [] as string[], copies: [] as number[] };
    // Every bet is held against the house's state.
    const unloaded = new Set(this.#loaded.has(HOUSE_STREAM) ? [] : [HOUSE_STREAM]);
    const add = (text: string, playerId: string, logindex: number) => {
      if (!this.#loaded.has(playerId)) unloaded.add(playerId);
      lines.texts.push(text);
      lines.places.push(`event ${logindex}`);
    };
    const hasTables = isOurs(TABLES_KEY);
    for (const [i, text] of unpackLinesSync(packed).entries()) {
      const key = placeOf(text)?.key ?? '';
      if (key === '' && isAnchorLine(text)) {
        // The signer has checked it.
        if (index === 0) this.#totals.events++;
        continue;
      }
      if (key === HOUSE_STREAM && !isOurs(key)) lines.copies.push(lines.texts.length);
      if (key === HOUSE_STREAM || isOurs(key)) add(text, key, start + i);
      const copy = hasTables ? copyForTables(text, key) : undefined;
      if (copy === undefined) continue;
      lines.copies.push(lines.texts.length);
      add(copy, TABLES_KEY, start + i);
    }
    // A copy, since a slice would keep its whole block in memory.
    const playerIds = structuredClone([...unloaded]);
    if (playerIds.length > 0) this.#replayer.load(shareOf(await parent.players(playerIds), isOurs));
    for (const playerId of playerIds) this.#loaded.add(playerId);
    this.#keep(this.#replayer.read(lines));
    return this.#loaded.size;
  }

  /** The log has all that happened before `nowMs`. */
  finish({ overdue, nowMs, due }: { overdue: Overdue; nowMs: number; due: DueClaims[] }) {
    const replayer = this.#replayer;
    replayer.load(overdue.filter(({ playerId }) => isOurs(playerId) && !this.#loaded.has(playerId)));
    this.#keep(replayer.overdue({ nowMs }));
    for (const { reveal, deflated, claims } of due) {
      const text = deflated ? inflateRawSync(deflated).toString() : (claims ?? '');
      this.#keep(replayer.check({ reveal, claims: text.split('\n') }));
    }
    // A copy, since zlib gives a view of a far larger buffer, all of which would be sent.
    const deflate = (lines: string[]) => new Uint8Array(deflateRawSync(lines.join('\n')));
    const claims = [...this.#claims].map(([pair, lines]) => ({ pair, deflated: deflate(lines) }));
    const players = replayer.save(Infinity);
    return { players, claims, totals: this.#totals, findings: this.#findings, reveals: this.#reveals };
  }

  /** Only the offline replay lists voids, terms and builds, and looks for ids that are used twice. */
  #keep({ totals, findings, reveals, claims }: Results): void {
    addTotals(this.#totals, totals);
    for (const finding of findings) this.#findings.push(finding);
    for (const reveal of reveals) this.#reveals.push(reveal);
    for (const [pair, claim] of claims) {
      const lines = this.#claims.get(pair);
      if (lines) lines.push(claim);
      else this.#claims.set(pair, [claim]);
    }
  }
}

export type ReplayThread = Pick<Share, 'read' | 'finish'>;

let share = new Share();
const parent = exposeToParent<Pick<LiveReplayRepository, 'players'>>({
  read: (block) => share.read(block),
  finish(task) {
    const finished = share.finish(task);
    share = new Share();
    return finished;
  },
} satisfies ReplayThread);
