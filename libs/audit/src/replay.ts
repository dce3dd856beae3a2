import {
  copyForTables,
  FIRST_SHARD,
  type GameReturn,
  HOUSE_STREAM,
  latest,
  SERVICES,
  TABLES_KEY,
} from '@croupier/contracts';
import { type Restore, restoresOf, toBase64 } from '@croupier/fairness';
import { type BiasResult, biasResultsOf, pooledFindings } from './bias/tests.js';
import { type Finding, Findings } from './findings.js';
import { HouseLists, type HouseReport } from './house/notes.js';
import type { Results, Reveal, VoidRound } from './results.js';
import { LogCheck, type SavedLog } from './log/log-check.js';
import type { ShardReport } from './log/shard-trees.js';
import type { LogOptions } from './log/signed-tree.js';
import type { Witnessed } from './log/witness-check.js';
import { repeatsIn } from './repeated-ids.js';
import { deviates, deviationFinding, returnsOf } from './returns.js';
import { type PooledReplayer, ReplayerPool } from './replayer-pool.js';
import { type SavedPlayer, Replayer, shareOf } from './replayer.js';
import { MemorySpill, type Spill } from './spill.js';
import { ChainPlaces } from './table/chain-places.js';
import { type TablesReport, tablesReportOf, unwitnessedChains } from './table/tables-report.js';
import { addTotals, readTotals, type Totals } from './totals.js';

const BATCH_CHARACTERS = 256 * 1024;
const PLAYERS_AT_ONCE = 500;

type Batch = ReturnType<typeof emptyBatch>;
const emptyBatch = () => ({
  texts: [] as string[],
  places: [] as string[],
  shards: [] as number[],
  copies: [] as number[],
  characters: 0,
});

export interface ReplayReport extends Omit<Totals, 'games' | 'latest' | 'bias'>, TablesReport, HouseReport {
  ok: boolean;
  /** The last checkpoint, which covers every event read. `from` is 0 unless the replay is partial. */
  log: {
    key: string;
    keyPinned: boolean;
    from: number;
    size: number;
    rootHash: string;
    completeAt: string;
    note: string;
  } | null;
  /** Each shard's log, from the first. The others are as far as they are anchored. */
  shards: ShardReport[];
  /** Null without a policy. */
  witnessed: Witnessed | null;
  /** Each time that the house says it lost writes, as the origins of the shards' logs tell it. */
  restores: Restore[];
  /** Events in the input that the saved state, or an earlier segment, had too. */
  skipped: number;
  returns: GameReturn[];
  bias: BiasResult[];
  /** The list is capped; this is not. */
  findingCount: number;
  findings: Finding[];
}

/** What a later run needs in order to go on, beside the players and the spill. */
export interface ReplayState {
  readonly log: SavedLog;
  readonly totals: Totals;
  readonly findings: { listed: Finding[]; total: number };
  readonly house?: HouseReport;
}

export interface ReplayOptions extends LogOptions {
  /** Accept a log that does not start at its first event. */
  readonly partial?: boolean;
  readonly replayers?: readonly PooledReplayer[];
  readonly spill?: Spill;
  readonly saved?: ReplayState;
}

function firstShardOf({ key, from, size, rootHash, completeAt }: NonNullable<ReplayReport['log']>): ShardReport {
  return { shard: FIRST_SHARD, key, from, size, rootHash, completeAt };
}

/** Audits a signed log from its own lines. Give it every line in order, and await `flush` now and then. */
export class Replay {
  readonly spill: Spill;
  readonly #log: LogCheck;
  readonly #pool: ReplayerPool;
  readonly #findings: Findings;
  readonly #totals: Totals;
  readonly #house: HouseLists;
  readonly #batches: Batch[];
  readonly #chainPlaces: ChainPlaces;
  #logIsWhole = true;

  constructor(private readonly options: ReplayOptions = {}) {
    const { replayers = [new Replayer()], spill = new MemorySpill(), saved } = options;
    [this.spill, this.#pool] = [spill, new ReplayerPool(replayers)];
    [this.#findings, this.#totals] = [new Findings(saved?.findings), readTotals(saved?.totals)];
    this.#house = new HouseLists(saved?.house, this.#totals.rounds);
    this.#batches = replayers.map(emptyBatch);
    this.#chainPlaces = new ChainPlaces(spill, Object.values(this.#totals.latest));
    const report = (finding: Finding) => {
      this.#logIsWhole = false;
      this.#findings.add(finding);
    };
    this.#log = new LogCheck(options, report, saved?.log);
  }

  get events(): number {
    return this.#totals.events;
  }

  /** `at` says where the line was read, for findings to quote. */
  add(line: string, at: string): void {
    const placed = this.#log.read(line, at);
    if (!placed) return;
    const { text, key, shard } = placed;
    // Another shard's lines come before their anchor's block, some of which may be older.
    if (shard === FIRST_SHARD) this.#chainPlaces.read(placed);
    const owner = this.#pool.indexOf(key);
    this.#queue(owner, text, shard, at);
    if (key === HOUSE_STREAM) {
      for (const index of this.#batches.keys()) if (index !== owner) this.#queue(index, text, shard, at, true);
    }
    const copy = copyForTables(text, key);
    if (copy !== undefined) this.#queue(this.#pool.indexOf(TABLES_KEY), copy, shard, at, true);
  }

  flush(): Promise<void> {
    return this.#pool.settle();
  }

  /** Waits for every line so far. Call it on failure too: a replayer may know of an earlier line that is unusable. */
  async drain(): Promise<void> {
    this.#batches.forEach((_, index) => this.#send(index));
    await this.#pool.settle({ all: true });
  }

  /** Call it after the last line. It gives the state to go on from, unless the log itself is broken. */
  async close(): Promise<ReplayState | undefined> {
    await this.drain();
    this.#log.finish();
    this.#totals.events += this.#log.anchors;
    const { state } = this.#log.tree;
    if (!state || !this.#logIsWhole) return undefined;
    const { listed, total } = this.#findings;
    const witnesses = this.#log.witnesses?.state ?? this.options.saved?.log.witnesses;
    const log = { ...state, from: this.#log.from, witnesses, shards: this.#log.shards.state };
    return { log, totals: this.#totals, findings: { listed, total }, house: this.#house.report };
  }

  async *players(): AsyncGenerator<SavedPlayer[]> {
    for (const replayer of this.#pool.replayers) {
      for (let some; (some = await replayer.save(PLAYERS_AT_ONCE)).length > 0;) yield some;
    }
  }

  async restore(players: readonly SavedPlayer[]): Promise<void> {
    const own = (index: number) => shareOf(players, (playerId) => this.#pool.indexOf(playerId) === index);
    await Promise.all(this.#pool.replayers.map(async (replayer, index) => replayer.load(own(index))));
  }

  *voids(): Generator<VoidRound> {
    for (const lines of this.spill.read('voids')) for (const line of lines) yield JSON.parse(line) as VoidRound;
  }

  /** Call it once, after `close` and after any saving: what it finds may no longer hold when the log has grown. */
  async report(): Promise<ReplayReport> {
    const { tree, witnesses, skipped } = this.#log;
    // One service's clock may have run ahead, and a signer may understate the time, but neither sways this.
    const times = SERVICES.map((service) => this.#totals.latest[`/croupier/${service}`] ?? '').sort();
    const nowMs = Date.parse(latest(times[0] ?? '', tree.head?.completeAt));
    const others = this.#log.shards.reports;
    const shardsMs = new Map(others.map(({ shard, completeAt }) => [shard, Date.parse(completeAt)]));
    for (const replayer of this.#pool.replayers)
      await this.#keep(await replayer.overdue({ nowMs, shardsMs, all: true }));
    this.#findRepeats();
    const places = this.#chainPlaces.places(this.options.earlier);
    const tables = tablesReportOf(await this.#pool.of(TABLES_KEY).tables(), { places, witnesses, nowMs });
    const returns = returnsOf(this.#totals);
    const ofWholeLog = [
      this.#log.shards.missing(new Date(nowMs || 0).toISOString()),
      witnesses?.unwitnessed(tree.head?.size ?? 0) ?? [],
      unwitnessedChains(tables, witnesses),
      returns.filter(deviates).map(deviationFinding),
      pooledFindings(this.#totals.bias),
    ];
    for (const finding of ofWholeLog.flat()) this.#findings.add(finding);

    const { events, rounds, verified, awaitingReveal, inPlay, voids, interrupted, draws, bias } = this.#totals;
    const { houseSeeded, seededUnsigned, unattributed, signed } = this.#totals;
    const { listed: findings, total: findingCount } = this.#findings;
    const log = this.#signedLog();
    const shards = log ? [firstShardOf(log), ...others] : others;
    return {
      ok: findingCount === 0,
      ...{ events, skipped, rounds, verified, houseSeeded, awaitingReveal, inPlay },
      ...{ signed, seededUnsigned, unattributed, voids, interrupted, findingCount, findings },
      log,
      shards,
      witnessed: witnesses?.witnessed ?? null,
      restores: shards.flatMap(({ key }) => restoresOf(key.slice(0, key.indexOf('+')))),
      ...{ bias: biasResultsOf(bias), returns, draws, ...tables, ...this.#house.report },
    };
  }

  #signedLog(): ReplayReport['log'] {
    const { key, head, isKeyPinned: keyPinned } = this.#log.tree;
    if (!key || !head) return null;
    const { size, root, completeAt, note } = head;
    return { key: key.toString(), keyPinned, from: this.#log.from, size, rootHash: toBase64(root), completeAt, note };
  }

  #queue(index: number, text: string, shard: number, at: string, isCopy = false): void {
    const batch = this.#batches[index];
    if (!batch) return;
    if (isCopy) batch.copies.push(batch.texts.length);
    batch.texts.push(text);
    batch.places.push(at);
    batch.shards.push(shard);
    if ((batch.characters += text.length) >= BATCH_CHARACTERS) this.#send(index);
  }

  #send(index: number): void {
    const [replayer, batch] = [this.#pool.replayers[index], this.#batches[index]];
    if (!replayer || !batch?.texts.length) return;
    this.#batches[index] = emptyBatch();
    const { texts, places, shards, copies } = batch;
    const lines = { texts, places, shards, copies, partial: this.#log.from > 0 };
    const read = async () => this.#keep(await replayer.read(lines));
    this.#pool.track(read());
  }

  async #keep({ findings, totals, claims, usedIds, voids, reveals, house }: Results): Promise<void> {
    for (const finding of findings) this.#findings.add(finding);
    addTotals(this.#totals, totals);
    this.#house.add(house);
    for (const shard of house.shards) this.#log.shards.expect(shard);
    for (const [pair, claim] of claims) this.spill.put(`pair ${pair}`, claim);
    // Ids are hashes, so their first digits share them out evenly.
    for (const entry of usedIds) this.spill.put(`once ${entry.slice(2, 5)}`, entry);
    for (const round of voids) this.spill.put('voids', JSON.stringify(round));
    await Promise.all(reveals.map((reveal) => this.#checkClaims(reveal)));
  }

  async #checkClaims(reveal: Reveal): Promise<void> {
    const chunks = this.spill.read(`pair ${reveal.pair}`);
    this.spill.drop(`pair ${reveal.pair}`);
    for (const claims of chunks) await this.#keep(await this.#pool.of(reveal.playerId).check({ reveal, claims }));
  }

  #findRepeats(): void {
    for (const key of this.spill.keys()) {
      if (!key.startsWith('once ')) continue;
      for (const finding of repeatsIn(this.spill.read(key))) this.#findings.add(finding);
    }
  }
}
