import type { Finding } from '@croupier/audit';
import { REANCHOR_MS, type StoredAnchor } from '@croupier/contracts';
import {
  type Checkpoint,
  eventsInCommon,
  fromBase64,
  isOriginOfShard,
  isRestoredFrom,
  NoteKey,
  openCheckpoint,
  provesConsistency,
  readCheckpoint,
  sameHash,
} from '@croupier/fairness';

/** An anchor that has no place in the log yet. */
export type NewAnchor = Omit<StoredAnchor, 'logindex'>;

/** Another shard's auditor. Each call gives undefined if no answer came. */
export interface ShardLog {
  head(): Promise<{ note: string } | undefined>;
  consistency(from: number, to: number): Promise<string[] | null | undefined>;
}

type Head = Checkpoint & NewAnchor;

/** Holds one shard's checkpoints to each other, and offers the latest that passes as an anchor. */
export class ShardFollower {
  #anchored?: Head;
  #checked?: Head;

  /** The shard must sign with one of `keys`, under an origin of its own. */
  constructor(
    private readonly shard: number,
    private readonly keys: readonly NoteKey[],
    private readonly log: ShardLog,
    last?: NewAnchor,
  ) {
    const checkpoint = last && readCheckpoint(last.note);
    this.#anchored = this.#checked = checkpoint && { ...last, ...checkpoint };
  }

  get hasNews(): boolean {
    const [anchored, checked] = [this.#anchored, this.#checked];
    if (!anchored || !checked) return checked !== undefined;
    const ageMs = Math.abs(Date.parse(checked.completeAt) - Date.parse(anchored.completeAt));
    return checked.size > anchored.size || checked.origin !== anchored.origin || ageMs >= REANCHOR_MS;
  }

  take(): NewAnchor | undefined {
    return this.hasNews ? (this.#anchored = this.#checked) : undefined;
  }

  /** One call at a time, so that no answer overtakes another and passes for a rollback. */
  async look(): Promise<Finding | undefined> {
    const [answer, last, { shard }] = [await this.log.head(), this.#checked, this];
    if (!answer) return undefined;
    const head = this.#open(answer.note);
    if (!head) {
      const message = `shard ${shard}'s checkpoint is not signed by a key of the first shard's under its own origin, so it is not anchored`;
      return { code: 'signature_invalid', message };
    }
    if (!last) return void (this.#checked = head);

    const kept = eventsInCommon(last.origin, head.origin);
    if (kept === undefined || isRestoredFrom(last.origin, head.origin)) {
      const message = `shard ${shard}'s log was ${last.origin}, and is now ${head.origin}, so it is not anchored`;
      return { code: 'log_rewritten', message };
    }
    // Replay holds what a restore has kept against the earlier anchors.
    const goesOn = last.size > kept || (await this.#goesOn(last, head));
    if (goesOn === undefined) return undefined;
    // A log that admits to a restore is anchored whatever it has kept, or nothing could ever bring its shard back.
    if (goesOn || head.origin !== last.origin) this.#checked = head;
    if (goesOn) return undefined;
    const what = head.size < last.size ? 'has gone back from' : 'no longer begins with';
    const message = `shard ${shard}'s log ${what} the ${last.size} events that it had signed: if it lost writes, stop it and run "croupier recover"`;
    return { code: 'log_rewritten', message };
  }

  #open(note: string): Head | undefined {
    const { origin = '' } = readCheckpoint(note) ?? {};
    for (const { publicKey } of isOriginOfShard(origin, this.shard) ? this.keys : []) {
      const key = new NoteKey(origin, publicKey);
      const checkpoint = openCheckpoint(note, key);
      if (checkpoint) return { ...checkpoint, shard: this.shard, origin, note, key: key.toString() };
    }
    return undefined;
  }

  async #goesOn(last: Head, head: Head): Promise<boolean | undefined> {
    if (head.size <= last.size) return head.size === last.size && sameHash(head.root, last.root);
    const proof = await this.log.consistency(last.size, head.size);
    if (proof === undefined) return undefined;
    const hashes = proof?.map((hash) => fromBase64(hash) ?? new Uint8Array());
    return hashes !== undefined && provesConsistency(hashes, last, head);
  }
}
