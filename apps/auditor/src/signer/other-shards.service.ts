import { FIRST_SHARD, type HouseVersion } from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { type Answer, Requester, Timers } from '@croupier/messaging';
import { Settings } from '@croupier/settings';
import { log } from '@croupier/telemetry';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { AnchorsRepository } from '../anchors/anchors.repository.js';
import { type NewAnchor, ShardFollower, type ShardLog } from '../anchors/shard-follower.js';
import { FindingsRepository } from '../findings/findings.repository.js';
import { LogKey } from './log-key.js';

const LOOK_MS = 100;
const TIMEOUT_MS = 5_000;
/** The rest between two looks at the list of shards, unless someone waits for a shard that is not on it. */
const HOUSE_REST_MS = 5_000;

interface Followed {
  readonly follower: ShardFollower;
  /** By the monotonic clock. It is infinite while the shard is being asked. */
  restsUntilMs: number;
  isAwaited: boolean;
  /** The last that was raised. A shard that has forked gives the same one at every look. */
  finding?: string;
}

const valueOf = <Value>(answer: Answer<Value>) => ('value' in answer ? answer.value : undefined);

/** Gathers anchors for the first shard's signer, in the background, so that a silent shard holds up nothing. */
@Injectable()
export class OtherShards implements OnApplicationBootstrap {
  /** Someone waits for an anchor that is ready. */
  isHurried = false;
  /** Only while this replica signs the first shard's log. */
  #followed?: Map<number, Followed>;
  #house: { known?: HouseVersion; restsUntilMs: number } = { restsUntilMs: 0 };

  constructor(
    private readonly settings: Settings,
    private readonly timers: Timers,
    private readonly requester: Requester,
    private readonly key: LogKey,
    private readonly anchors: AnchorsRepository,
    private readonly findings: FindingsRepository,
  ) {}

  onApplicationBootstrap(): void {
    if (!this.#isFirst) return;
    this.timers.repeat('listing the shards', LOOK_MS, () => this.#list());
    this.timers.repeat("following the other shards' logs", LOOK_MS, () => {
      for (const each of this.#followed?.values() ?? []) {
        if (each.restsUntilMs <= (each.isAwaited ? Number.MAX_VALUE : performance.now())) void this.#look(each);
      }
      return Promise.resolve();
    });
  }

  /** Goes on from the anchors that are stored. */
  async start(): Promise<void> {
    if (!this.#isFirst) return;
    const anchors = await this.anchors.latest();
    this.#followed = new Map(anchors.map((anchor) => [anchor.shard, this.#follow(anchor.shard, anchor)]));
    this.#house = { restsUntilMs: 0 };
  }

  stop(): void {
    [this.#followed, this.isHurried] = [undefined, false];
  }

  /** Each is given once, so `stop` must follow if its block is not stored. */
  take(): NewAnchor[] {
    this.isHurried = false;
    return [...(this.#followed?.values() ?? [])].flatMap(({ follower }) => follower.take() ?? []);
  }

  hurry(shard: number): void {
    const followed = this.#followed?.get(shard);
    if (followed) followed.isAwaited = true;
    else this.#house.restsUntilMs = 0;
  }

  get #isFirst(): boolean {
    return this.settings.get('CROUPIER_SHARD') === FIRST_SHARD;
  }

  async #list(): Promise<void> {
    const [followed, house] = [this.#followed, this.#house];
    if (!followed || performance.now() < house.restsUntilMs) return;
    house.restsUntilMs = performance.now() + HOUSE_REST_MS;
    const view = valueOf(await this.requester.query('wallet', 'house', { known: house.known }, TIMEOUT_MS));
    if (!view) return;
    house.known = view.version;
    for (const { shard } of view.shards) {
      if (shard !== FIRST_SHARD && !followed.has(shard)) followed.set(shard, this.#follow(shard));
    }
  }

  #follow(shard: number, last?: NewAnchor): Followed {
    const auditor = this.requester.of(shard);
    const shardLog: ShardLog = {
      head: async () => valueOf(await auditor.query('auditor', 'head', {}, TIMEOUT_MS)),
      consistency: async (from, to) => valueOf(await auditor.query('auditor', 'consistency', { from, to }, TIMEOUT_MS)),
    };
    return { follower: new ShardFollower(shard, this.key.accepted, shardLog, last), restsUntilMs: 0, isAwaited: false };
  }

  async #look(followed: Followed): Promise<void> {
    const [{ follower, isAwaited }, startMs] = [followed, performance.now()];
    [followed.restsUntilMs, followed.isAwaited] = [Infinity, false];
    try {
      const finding = await follower.look();
      this.isHurried ||= isAwaited && follower.hasNews && this.#followed !== undefined;
      if (finding && finding.message !== followed.finding) await this.findings.raise(finding);
      followed.finding = finding?.message;
    } catch (error) {
      if (this.#followed) log.warn({ cause: messageOf(error) }, "another shard's log could not be followed");
    }
    followed.restsUntilMs = startMs + this.settings.get('CROUPIER_CHECKPOINT_MS');
  }
}
