import type { CheckpointLine, OpeningLine } from '@croupier/contracts';
import {
  type Checkpoint,
  describeRestore,
  eventsInCommon,
  fromBase64,
  Frontier,
  keyFor,
  NoteKey,
  openCheckpoint,
  readCheckpoint,
  restoresOf,
  sameHash,
  type SignatureCheck,
  toBase64,
  treeHasher,
  type TreeHasher,
  type TreeHead,
  type WitnessPolicy,
} from '@croupier/fairness';
import { type Finding, UnusableLogError } from '../findings.js';

export interface LogOptions {
  /** The signer's keys that the reader trusts: more than one if it has rotated. Without any, the log's first is taken. */
  readonly keys?: readonly NoteKey[];
  /** Checkpoints that the reader was given earlier. The log must still begin as each says. */
  readonly earlier?: readonly { readonly note: string; readonly name: string }[];
  /** The witnesses that must have cosigned the log. Its logs are trusted too, unless `keys` are given. */
  readonly policy?: WitnessPolicy;
  readonly hasher?: TreeHasher;
  readonly checkSignature?: SignatureCheck;
}

/** How far a log has been read. */
export interface LogState {
  readonly key: string;
  readonly note: string;
  readonly size: number;
  readonly frontier: readonly string[];
}

/** The tree of the events read so far, held against the checkpoints that claim to be of it. */
export class SignedTree {
  /** The one that signed `head`. */
  key?: NoteKey;
  readonly #trusted: NoteKey[];
  /** Whether the reader gave any. */
  readonly isKeyPinned: boolean;
  /** That of the last checkpoint that was signed by the key, whether or not it has been reached. */
  #origin = '';
  /** The last checkpoint that was signed by the key and reached. */
  head?: Checkpoint & { readonly note: string };
  readonly #hasher: TreeHasher;
  readonly #checkSignature?: SignatureCheck;
  #frontier: Frontier;
  /** Smallest last. */
  #pins: (Checkpoint & { note: string; name: string })[];
  /** The first line that no checkpoint has covered yet. */
  #uncovered?: { at: string; index: number };
  readonly #strangers = new Set<string>();

  constructor(
    { keys: given = [], policy, earlier = [], hasher = treeHasher, checkSignature }: LogOptions,
    private readonly report: (finding: Finding) => void,
    saved?: LogState,
  ) {
    [this.#hasher, this.#checkSignature] = [hasher, checkSignature];
    const keys = given.length > 0 ? given : (policy?.logs ?? []);
    this.isKeyPinned = keys.length > 0;
    this.key = saved && NoteKey.parse(saved.key);
    this.#trusted = keys.length > 0 || !this.key ? [...keys] : [this.key];
    if (saved && !this.#hasSigned(saved.note)) throw new UnusableLogError("the saved state is of another key's log");
    this.#frontier = (saved && this.#frontierOf(saved.size, saved.frontier)) ?? new Frontier(undefined, hasher);
    const head = saved && readCheckpoint(saved.note);
    this.head = head && { ...head, note: saved.note };
    this.#pins = earlier.map((pin) => ({
      ...pin,
      ...(readCheckpoint(pin.note) ?? refuse(`${pin.name} is not a checkpoint`)),
    }));
    this.#pins.sort((a, b) => b.size - a.size);
  }

  get state(): LogState | undefined {
    const frontier = this.#frontier.hashes.map(toBase64);
    return (
      this.key && this.head && { key: this.key.toString(), note: this.head.note, size: this.#frontier.size, frontier }
    );
  }

  /** The tree of the events so far, under the origin that their segment claims. */
  get reached(): TreeHead & { origin: string } {
    return { origin: this.#origin, size: this.#frontier.size, root: this.#frontier.root };
  }

  add(line: string, at: string): void {
    this.#passPins(at);
    this.#uncovered ??= { at, index: this.#frontier.size };
    this.#frontier.add(this.#hasher.leaf(line));
  }

  /** What the line's checkpoint says, if the signer said it. */
  open({ note, key }: Pick<CheckpointLine, 'note' | 'key'>, at: string): Checkpoint | undefined {
    const first = this.#trusted.length === 0 ? NoteKey.parse(key) : undefined;
    if (first) this.#trusted.push(first);
    const signer = this.#trustedAs(key, readCheckpoint(note)?.size ?? 0);
    const checkpoint = signer && openCheckpoint(note, signer, this.#checkSignature);
    if (checkpoint) {
      this.#origin = signer.name;
      return checkpoint;
    }
    // A log that is signed throughout by another key is one fault, not one for each checkpoint.
    const isStranger = !signer;
    const message = signer
      ? "the checkpoint's signature is not valid"
      : this.#hasSigned(note)
        ? `the checkpoint is of ${key.slice(0, 400)}, a history that the trusted key says was lost in a restore`
        : `the checkpoint is signed by ${key.slice(0, 400)}, which is not a trusted key; after a rotation, give both keys`;
    if (!this.#strangers.has(key)) this.report({ code: 'signature_invalid', at, message });
    if (isStranger && this.#strangers.size < 100) this.#strangers.add(key);
    return undefined;
  }

  /** The events so far must be those that the checkpoint signs. If not, it goes on from the tree that was signed. */
  reach(checkpoint: Checkpoint, { note, key, frontier }: CheckpointLine, at: string): void {
    this.#passPins(at);
    const signed = this.#frontierOf(checkpoint.size, frontier);
    if (!signed || !sameHash(signed.root, checkpoint.root)) {
      this.report({ code: 'checkpoint_mismatch', at, message: "the checkpoint's frontier is not that of its root" });
    }
    if (this.#frontier.size !== checkpoint.size || !sameHash(this.#frontier.root, checkpoint.root)) {
      const message = this.#uncovered
        ? `the events from ${this.#uncovered.at} to here are not those that were signed, as events ${this.#uncovered.index} to ${checkpoint.size - 1}`
        : `this checkpoint of ${checkpoint.size} events is not of the ${this.#frontier.size} before it`;
      this.report({ code: 'checkpoint_mismatch', at, message });
      this.#frontier = signed ?? this.#frontier;
      this.#pins = this.#pins.filter(({ size }) => size > this.#frontier.size);
    }
    [this.head, this.key, this.#uncovered] = [
      { ...checkpoint, note },
      this.#trustedAs(key, checkpoint.size),
      undefined,
    ];
  }

  /** Takes the tree before a segment on trust. The segment's own checkpoint still has to bear it out. */
  startAt({ from, frontier }: OpeningLine, at: string): void {
    this.#frontier = this.#frontierOf(from, frontier) ?? refuse(`${at}: the frontier is not that of ${from} events`);
  }

  /**
   * Goes back for a segment that overlaps what has been read, unless that ends in no checkpoint. The log must then bear
   * that checkpoint out again, as `name`.
   */
  rewindTo(line: OpeningLine, name: string, at: string): boolean {
    if (!this.head || this.#uncovered) return false;
    this.#pins.push({ ...this.head, name });
    this.#pins.sort((a, b) => b.size - a.size);
    this.startAt(line, at);
    return true;
  }

  join({ from, frontier }: OpeningLine, at: string): void {
    if (this.#frontier.size !== from || frontier.join() === this.#frontier.hashes.map(toBase64).join()) return;
    const message = `this segment goes on from other events than the ${from} that were read before it${this.#lossOf(this.head?.note)}`;
    this.report({ code: 'log_rewritten', at, message });
  }

  finish(at: string): void {
    this.#passPins(at);
    for (const { name, size, note } of this.#pins.splice(0)) {
      const message = `${name} is a checkpoint of ${size} events, but the log ends after ${this.#frontier.size}${this.#lossOf(note)}`;
      this.report({ code: 'export_incomplete', at, message });
    }
  }

  /** Whether this is a trusted key, under whatever name. */
  trusts(key: NoteKey): boolean {
    return this.#trusted.some((trusted) => trusted.sharesSecretWith(key));
  }

  /** The key in this text, if it is trusted with a checkpoint of this size. */
  #trustedAs(text: string, size: number): NoteKey | undefined {
    const origin = text.slice(0, text.indexOf('+'));
    return this.#trusted.map((key) => keyFor({ origin, size }, key)).find((key) => key?.toString() === text);
  }

  /** Whether a trusted key signed the note, under any origin that its log has had. */
  #hasSigned(note: string): boolean {
    const origin = readCheckpoint(note)?.origin ?? '';
    return this.#trusted.some(
      ({ name, publicKey }) =>
        eventsInCommon(name, origin) !== undefined && openCheckpoint(note, new NoteKey(origin, publicKey)),
    );
  }

  /** The end of a message, if a restore explains why the log does not bear this checkpoint out. */
  #lossOf(note = ''): string {
    const { origin = '', size = 0 } = readCheckpoint(note) ?? {};
    const kept = eventsInCommon(origin, this.#origin) ?? Infinity;
    const restore = restoresOf(this.#origin).findLast((each) => each.size < size && each.size >= kept);
    return restore ? `; ${describeRestore(restore)}` : '';
  }

  #passPins(at: string): void {
    const { size } = this.#frontier;
    for (let pin = this.#pins.at(-1); pin && pin.size <= size; pin = this.#pins.at(-1)) {
      this.#pins.pop();
      if (pin.size < size && pin.size > 0)
        refuse(`${pin.name} is a checkpoint of ${pin.size} events, and this run starts after that, at ${size}`);
      const { note } = pin;
      if (!this.#hasSigned(note)) {
        this.report({ code: 'signature_invalid', at, message: `${pin.name} is not signed by this log's key` });
      } else if (pin.size > 0 && !sameHash(pin.root, this.#frontier.root)) {
        const message = `the ${size} events before this line are not those that ${pin.name} signed${this.#lossOf(note) || ': the log has been rewritten'}`;
        this.report({ code: 'log_rewritten', at, message });
      }
    }
  }

  #frontierOf(size: number, encoded: readonly string[]): Frontier | undefined {
    try {
      return new Frontier({ size, hashes: encoded.map((hash) => fromBase64(hash) ?? new Uint8Array()) }, this.#hasher);
    } catch {
      return undefined;
    }
  }
}

function refuse(why: string): never {
  throw new UnusableLogError(why);
}
