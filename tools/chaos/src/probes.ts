import type { Round, TransferReceipt } from '@croupier/contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Diary } from './check/diary.js';
import { PARTITIONS, type Rig } from './cluster/rig.js';
import { type Answer, isFinal, type Request, untilAnswered } from './play/casino.js';
import { CURRENCY, DICE } from './play/player.js';

/** Enough that every partition has one, whatever the hash does: for six, the chance that one has none is under 1%. */
const PROBES = 6 * PARTITIONS;
/** A probe asks again without waiting for the last try, so it measures the server and not a client's patience. */
const HEDGE_MS = 1_500;
const MAX_TRIES = 400;

/** Players that bet only to see whether everybody can. */
export class Probes {
  /** Each one's shard. */
  readonly #placed = new Map<string, number>();
  #bets = 0;

  constructor(
    private readonly rig: Rig,
    private readonly diary: Diary,
  ) {}

  /** Adds probes until every shard has some. */
  async sitDown(): Promise<void> {
    const { casino, cluster } = this.rig;
    const ids = Array.from({ length: PROBES }, (_, i) => `probe-${this.#placed.size + i}`);
    const deposit = { body: { amount: '100000', currency: CURRENCY }, key: 'funds' };
    await Promise.all(
      ids.map(async (id) => {
        await casino.signIn(id);
        const { body } = await untilAnswered<TransferReceipt>(casino, { path: `players/${id}/deposits`, ...deposit });
        this.diary.transferred(id, deposit.key, 1n, body);
      }),
    );
    const shards = await this.rig.shardsOf(ids);
    ids.forEach((id, i) => this.#placed.set(id, shards[i] ?? 0));
    if (new Set(this.#placed.values()).size < cluster.shards.length) await this.sitDown();
  }

  /** Resolves when a new bet by each has been settled, but for those on one shard. */
  async bet(exceptShard?: number): Promise<void> {
    const ids = [...this.#placed].flatMap(([id, shard]) => (shard === exceptShard ? [] : id));
    const bet = { path: 'rounds', body: { ...DICE, amount: '1', currency: CURRENCY }, key: `probe ${this.#bets++}` };
    await Promise.all(ids.map(async (playerId) => this.diary.shown(await this.#hedge({ playerId, ...bet }))));
  }

  async #hedge(request: Request): Promise<Round> {
    let hear!: (answer: Answer) => void;
    const heard = new Promise<Answer>((resolve) => (hear = resolve));
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const sent = this.rig.casino.send(request).then((answer) => {
        if (isFinal(answer)) hear(answer);
        return sleep(HEDGE_MS / 6);
      });
      const answer = await Promise.race([heard, sent, sleep(HEDGE_MS)]);
      if (answer?.status === 201) return answer.body as Round;
      if (answer) throw new Error(`a probe's bet was refused: ${JSON.stringify(answer.body)}`);
    }
    throw new Error(`${request.playerId} could not bet in ${MAX_TRIES} tries`);
  }
}
