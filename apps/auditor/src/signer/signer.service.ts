import { isAnchorLine } from '@croupier/contracts';
import type { TreeHead } from '@croupier/fairness';
import { Requester, Timers } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { eventsIn } from '@croupier/storage';
import { log } from '@croupier/telemetry';
import { untilDone } from '@croupier/time';
import {
  type BeforeApplicationShutdown,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { FindingsRepository } from '../findings/findings.repository.js';
import { unpackLines } from '../log/block-format.js';
import { LogRepository } from '../log/log.repository.js';
import { Follower, type ReadFeed, SourceChangedError } from './follower.js';
import { OtherShards } from './other-shards.service.js';
import { Sequencer } from './sequencer.js';
import { SignerRepository } from './signer.repository.js';

const FEED_TIMEOUT_MS = 5_000;
/** The rest between checkpoints while someone waits for one. */
const HURRIED_REST_MS = 200;
/** A log that has had no event for this long is signed less often. */
const IDLE = { afterMs: 10_000, restMs: 4_000 };
/** The rest between two renewals of the lease, and between two looks at another signer's. */
const LEASE_REST_MS = 1_000;
/** A signer that has not heard from the services for this long lets its lease run out, for one that can hear them. */
const DEAF_MS = 30_000;
/** Few rounds last this long, so few are stored. The next signer reads the log from where they last were. */
const SAVE_OPEN_ROUNDS_MS = 30_000;

export interface Signed extends TreeHead {
  /** No chain was created after this many events. */
  readonly sizeAtLastChain: number;
}

/** Grows the log, while this replica holds the lease. After any failure it gives that up, and starts from what is stored. */
@Injectable()
export class SignerService implements OnApplicationBootstrap, OnModuleDestroy, BeforeApplicationShutdown {
  /** How many this replica has signed. */
  checkpoints = 0;
  /** The last of them, once it is stored and for as long as this replica holds the lease. */
  signed?: Signed;
  #sizeAtLastChain = 0;
  #lease?: string;
  #follower?: Follower;
  #isHurried = false;
  /** By the monotonic clock. */
  readonly #last = { heardMs: 0, eventMs: 0, savedMs: 0 };
  #restsUntilMs = 0;

  constructor(
    private readonly settings: Settings,
    private readonly timers: Timers,
    private readonly requester: Requester,
    private readonly repository: SignerRepository,
    private readonly log: LogRepository,
    private readonly findings: FindingsRepository,
    private readonly otherShards: OtherShards,
  ) {}

  onApplicationBootstrap(): void {
    const steps = untilDone(() => this.#step());
    this.timers.repeat('signing the log', Math.min(HURRIED_REST_MS, this.#restMs), async (stopped) => {
      const isHurried = this.#isHurried || this.otherShards.isHurried;
      if (isHurried || performance.now() >= this.#restsUntilMs) await steps(stopped);
    });
    this.timers.repeat("renewing the signer's lease", LEASE_REST_MS, async () => {
      if (this.#lease && performance.now() - this.#last.heardMs < DEAF_MS) await this.repository.renew(this.#lease);
    });
  }

  /** A step that waits for a service must not hold up the stop. */
  onModuleDestroy(): Promise<void> {
    return this.requester.stop();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.#resign();
  }

  /** Cuts the present rest short. */
  hurry(): void {
    this.#isHurried = true;
  }

  get #restMs(): number {
    return this.settings.get('CROUPIER_CHECKPOINT_MS');
  }

  /** True if there is more to do at once. */
  async #step(): Promise<boolean> {
    [this.#isHurried, this.#restsUntilMs] = [false, performance.now() + Math.min(LEASE_REST_MS, this.#restMs)];
    try {
      const lease = (this.#lease ??= await this.repository.takeLease());
      return lease !== undefined && (await this.#sign(lease, (this.#follower ??= await this.#takeOver())));
    } catch (error) {
      await this.#resign();
      if (error instanceof SourceChangedError)
        await this.findings.raise({ code: 'source_changed', message: error.message });
      throw error;
    }
  }

  async #sign(lease: string, follower: Follower): Promise<boolean> {
    const { block, heardAll } = await follower.nextBlock(await this.repository.beginPoll(lease));
    for (const anchor of this.otherShards.take()) block.addAnchor(anchor);
    const [last, nowMs] = [this.#last, performance.now()];
    if (heardAll) last.heardMs = nowMs;
    if (block.lines.length > 0) last.eventMs = nowMs;
    const saves = nowMs - last.savedMs >= SAVE_OPEN_ROUNDS_MS;
    if (saves) last.savedMs = nowMs;
    await this.repository.append(lease, block, follower.end, saves ? follower.sequencer.takeChanges() : undefined);
    this.checkpoints++;
    const { size, root } = follower.end.frontier;
    if (block.hasNewChain) this.#sizeAtLastChain = size;
    this.signed = { size, root, sizeAtLastChain: this.#sizeAtLastChain };
    const isIdle = nowMs - last.eventMs >= IDLE.afterMs;
    this.#restsUntilMs = nowMs + Math.max(this.#restMs, isIdle ? IDLE.restMs : 0);
    return block.isFull;
  }

  async #takeOver(): Promise<Follower> {
    this.#last.heardMs = this.#last.eventMs = performance.now();
    const { end, open, openRoundsSize } = await this.repository.load();
    // The last signer may have logged a chain that it had no time to get cosigned.
    this.#sizeAtLastChain = end.frontier.size;
    const sequencer = new Sequencer(open, this.settings.get('CROUPIER_SHARD'));
    for await (const { lines } of this.log.blocksBetween(openRoundsSize, end.frontier.size)) {
      for (const line of await unpackLines(lines)) if (!isAnchorLine(line)) sequencer.recall(line);
    }
    await this.otherShards.start();
    log.debug({ size: end.frontier.size }, 'this auditor now signs the log');
    return new Follower(end, sequencer, this.#readFeed);
  }

  readonly #readFeed: ReadFeed = async (service, request) => {
    const answer = await this.requester.query(service, 'feed', request, FEED_TIMEOUT_MS);
    return 'value' in answer ? { ...answer.value, events: eventsIn(answer.value, service) } : undefined;
  };

  /** A lease that cannot be given back runs out. */
  async #resign(): Promise<void> {
    const lease = this.#lease;
    this.#lease = this.#follower = this.signed = undefined;
    this.otherShards.stop();
    if (lease) await this.repository.release(lease).catch(() => undefined);
  }
}
