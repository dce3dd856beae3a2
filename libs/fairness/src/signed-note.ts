/** Text signed with Ed25519, as in c2sp.org/signed-note. */
import { ed25519 } from '@noble/curves/ed25519.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';

const ED25519 = 1;
const KEY_ID_BYTES = 4;
const SIGNATURE_BYTES = 64;
/** Room for the 16 signatures that a verifier must accept, however large. */
const MAX_NOTE_LENGTH = 128 * 1024;

export const toBase64 = (bytes: Uint8Array) => base64.encode(bytes);

/** Undefined for anything but the one right spelling. */
export function fromBase64(text: string): Uint8Array | undefined {
  try {
    return base64.decode(text);
  } catch {
    return undefined;
  }
}

/** Checks an Ed25519 signature. A runtime that has a faster way may bring its own, which need not judge the key. */
export type SignatureCheck = (signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array) => boolean;

const strictCheck: SignatureCheck = (...given) => ed25519.verify(...given, { zip215: false });

/** RFC 8032's strict rules: a key of low order would pass any text. */
function isSound(publicKey: Uint8Array): boolean {
  try {
    return !ed25519.Point.fromBytes(publicKey, false).isSmallOrder();
  } catch {
    return false;
  }
}

/** The public half of a signer. */
export class NoteKey {
  readonly #id: Uint8Array;
  #isSound?: boolean;

  constructor(
    readonly name: string,
    private readonly publicKey: Uint8Array,
  ) {
    this.#id = sha256(concatBytes(utf8ToBytes(`${name}\n`), Uint8Array.of(ED25519), publicKey)).subarray(
      0,
      KEY_ID_BYTES,
    );
  }

  /** From "NAME+ID+KEY", the form that Go's sumdb tools and witnesses take. */
  static parse(text: string): NoteKey | undefined {
    const [, name, key = ''] = /^([^\s+\p{C}]{1,255})\+[0-9a-f]{8}\+(\S{44})$/u.exec(text) ?? [];
    const bytes = fromBase64(key);
    const parsed = name && bytes?.[0] === ED25519 ? new NoteKey(name, bytes.subarray(1)) : undefined;
    return parsed?.toString() === text ? parsed : undefined;
  }

  toString(): string {
    return `${this.name}+${bytesToHex(this.#id)}+${toBase64(concatBytes(Uint8Array.of(ED25519), this.publicKey))}`;
  }

  signatureLine(signature: Uint8Array): string {
    return `— ${this.name} ${toBase64(concatBytes(this.#id, signature))}\n`;
  }

  /** The note's text, if this key has signed it. Other signatures, such as a witness's, are passed over. */
  open(note: string, check = strictCheck): string | undefined {
    const split = note.lastIndexOf('\n\n');
    if (split < 0 || note.length > MAX_NOTE_LENGTH || !note.endsWith('\n') || /[^\n -\u{10ffff}]/u.test(note))
      return undefined;
    const text = note.slice(0, split + 1);
    const lines = note.slice(split + 2, -1).split('\n');
    const signatures = lines.map((line) => fromBase64(/^— \S+ (\S+)$/.exec(line)?.[1] ?? '!')?.subarray(KEY_ID_BYTES));
    const own = signatures.find((signature, i) => signature && this.signatureLine(signature) === `${lines[i]}\n`);
    if (signatures.includes(undefined) || own?.length !== SIGNATURE_BYTES) return undefined;
    this.#isSound ??= isSound(this.publicKey);
    return this.#isSound && check(own, utf8ToBytes(text), this.publicKey) ? text : undefined;
  }
}

export class NoteSigner {
  readonly key: NoteKey;
  readonly #secretKey: Uint8Array;

  /** Without a name, it is named after its key. */
  constructor(secretKey: Uint8Array, name?: string) {
    const publicKey = ed25519.getPublicKey(secretKey);
    this.key = new NoteKey(name ?? `croupier/${bytesToHex(publicKey.subarray(0, 8))}`, publicKey);
    this.#secretKey = secretKey;
  }

  /** `text` must end in a newline. */
  sign(text: string): string {
    return `${text}\n${this.key.signatureLine(ed25519.sign(utf8ToBytes(text), this.#secretKey))}`;
  }
}
