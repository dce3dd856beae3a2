import { addTotals, deviates, deviationFinding, pooledFindings, returnsOf, type Totals } from '@croupier/audit';
import { Timers } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { connectWorker } from '@croupier/threads';
import { untilDone } from '@croupier/time';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Worker } from 'node:worker_threads';
import type { NewFinding } from '../findings/findings.repository.js';
import { completeAtOf, LogRepository, type StoredCheckpoint } from '../log/log.repository.js';
import { SignerService } from '../signer/signer.service.js';
import { GracePeriod } from './grace-period.js';
import { LiveReplayRepository } from './live-replay.repository.js';
import type { ReplayThread } from './live-replay.worker.js';

/** With these, a step is over before its players take much memory. */
const MAX_STEP = { events: 100_000, players: 10_000 };
/** A step stores each of its players once, however many rounds they have played. So a busy log is left to gather. */
const REST_MS = { least: 500, anEvent: 1, most: 8_000 };
const resourceLimits = { maxYoungGenerationSizeMb: 24 };

/**
 * Follows this replica's signer through the log a step at a time, and keeps nothing between steps but what it stores.
 * The players are shared among its threads.
 */
@Injectable()
export class LiveReplayService implements OnApplicationBootstrap, BeforeApplicationShutdown {
  readonly #grace = new GracePeriod();
  #threads?: { worker: Worker; calls: ReturnType<typeof connectWorker<ReplayThread>> }[];
  #checkpointsSeen = 0;
  #restsUntilMs = 0;

  constructor(
    private readonly settings: Settings,
    private readonly timers: Timers,
    private readonly signer: SignerService,
    private readonly log: LogRepository,
    private readonly repository: LiveReplayRepository,
  ) {}

  onApplicationBootstrap(): void {
    const steps = untilDone(() => this.#step());
    this.timers.repeat('live replay', REST_MS.least, async (stopped) => {
      if (this.signer.checkpoints === this.#checkpointsSeen || performance.now() < this.#restsUntilMs) return;
      this.#checkpointsSeen = this.signer.checkpoints;
      await steps(stopped).catch(async (error: unknown) => {
        // The threads hold half a step.
        await this.#stopThreads();
        throw error;
      });
    });
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.#stopThreads();
  }

  /** True if there may be more to do at once. */
  async #step(): Promise<boolean> {
    const { version, size: from, totals } = await this.repository.progress();
    const head = await this.log.head();
    const reached = await this.#read(from, head);
    const nowMs = this.#grace.nowMs(Date.parse(completeAtOf(reached)) || 0);
    const overdue = await this.repository.overduePlayers(nowMs);
    const checked = await this.repository.dueClaims();
    if (reached.size === from && overdue.length + checked.length === 0) return false;

    const shares = await Promise.all(
      this.#startThreads().map(({ calls }, index, { length }) =>
        calls.finish({ overdue, nowMs, due: checked.filter((_, i) => i % length === index) }),
      ),
    );
    for (const share of shares) addTotals(totals, share.totals);
    const reveals = shares.flatMap((share) => share.reveals);
    await this.repository.save({
      version,
      size: reached.size,
      totals,
      players: shares.flatMap((share) => share.players),
      claims: shares.flatMap((share) => share.claims),
      reveals,
      checked,
      findings: [
        ...shares.flatMap((share) => share.findings.map((finding) => ({ finding }))),
        ...deviations(totals),
        ...biases(totals),
      ],
    });
    if (reached.size < head.size || checked.length + reveals.length > 0) return true;
    this.#restsUntilMs = performance.now() + Math.min((reached.size - from) * REST_MS.anEvent, REST_MS.most);
    return false;
  }

  /** Has the threads read one step's blocks, and gives the checkpoint after them. */
  async #read(from: number, head: StoredCheckpoint): Promise<StoredCheckpoint> {
    let size = from;
    for await (const block of this.log.blocksBetween(from, head.size)) {
      if (block.start !== size) break;
      const { start, lines } = block;
      const held = await Promise.all(this.#startThreads().map(({ calls }) => calls.read({ start, lines })));
      const players = held.reduce((sum, count) => sum + count);
      size = block.size;
      if (size < head.size && (size - from >= MAX_STEP.events || players >= MAX_STEP.players)) return block;
    }
    if (size !== head.size) throw new Error(`the log lacks its events from ${size}`);
    return head;
  }

  #startThreads() {
    const count = this.settings.get('CROUPIER_REPLAY_THREADS');
    const players = (playerIds: string[]) => this.repository.players(playerIds);
    return (this.#threads ??= Array.from({ length: count }, (_, index) => {
      const options = { workerData: { index, count, shard: this.settings.get('CROUPIER_SHARD') }, resourceLimits };
      const worker = new Worker(new URL('./live-replay.worker.js', import.meta.url), options);
      return { worker, calls: connectWorker<ReplayThread>(worker, { players }) };
    }));
  }

  async #stopThreads(): Promise<void> {
    await Promise.all(this.#threads?.map(({ worker }) => worker.terminate()) ?? []);
    this.#threads = undefined;
  }
}

/** A game that stays out of bounds is reported again each time that its rounds double. */
function deviations(totals: Totals): NewFinding[] {
  return returnsOf(totals)
    .filter(deviates)
    .map((game) => ({
      finding: deviationFinding(game),
      identity: `${game.game} ${Math.floor(Math.log2(game.rounds))}`,
    }));
}

/** Each test that all players fail together is reported once. */
function biases({ bias }: Totals): NewFinding[] {
  return pooledFindings(bias).map((finding) => ({ finding, identity: finding.code }));
}
