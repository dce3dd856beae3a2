/** The Merkle tree of RFC 9162, section 2.1.1, with SHA-256. */
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';

export const HASH_BYTES = 32;

/** The tree's two hashes. A runtime that has a faster SHA-256 may bring its own. */
export interface TreeHasher {
  /** SHA-256 of the byte 0 and the text in UTF-8. */
  leaf(text: string): Uint8Array;
  /** SHA-256 of the byte 1 and both hashes. */
  node(left: Uint8Array, right: Uint8Array): Uint8Array;
}

export const treeHasher: TreeHasher = {
  leaf: (text) => sha256(utf8ToBytes(`\0${text}`)),
  node: (left, right) => sha256(concatBytes(Uint8Array.of(1), left, right)),
};

/** The full subtree of 2^height leaves that is `index`th from the left. */
export interface Subtree {
  readonly height: number;
  readonly index: number;
}

/** The full subtrees that leaves `from` to `to` - 1 make, largest first. The range must be one of the RFC's. */
export function subtreesOf(from: number, to: number): Subtree[] {
  const subtrees: Subtree[] = [];
  // Sizes pass 2^32, so there is no bit arithmetic on them.
  for (let [start, height] = [from, 52]; start < to; height--) {
    if (start + 2 ** height > to) continue;
    subtrees.push({ height, index: start / 2 ** height });
    start += 2 ** height;
  }
  return subtrees;
}

/** The hash of a range, from those of its full subtrees. */
export function joinSubtrees(hashes: readonly Uint8Array[], hasher = treeHasher): Uint8Array {
  return hashes.length === 0 ? sha256(new Uint8Array()) : hashes.reduceRight((right, left) => hasher.node(left, right));
}

/** The right edge of a tree: all that it takes to add leaves and to work out the root. */
export class Frontier {
  readonly #hashes: Uint8Array[];
  #size: number;

  constructor(
    { size, hashes }: { size: number; hashes: readonly Uint8Array[] } = { size: 0, hashes: [] },
    private readonly hasher = treeHasher,
  ) {
    if (hashes.length !== subtreesOf(0, size).length || hashes.some(({ length }) => length !== HASH_BYTES)) {
      throw new RangeError(`these hashes are not the frontier of a tree of ${size} leaves`);
    }
    [this.#size, this.#hashes] = [size, [...hashes]];
  }

  get size(): number {
    return this.#size;
  }

  get hashes(): readonly Uint8Array[] {
    return [...this.#hashes];
  }

  get root(): Uint8Array {
    return joinSubtrees(this.#hashes, this.hasher);
  }

  /** `onSubtree` hears of each subtree that the leaf completes. */
  add(leafHash: Uint8Array, onSubtree?: (subtree: Subtree, hash: Uint8Array) => void): void {
    let hash = leafHash;
    for (let [index, height] = [this.#size, 1]; index % 2 === 1; height++) {
      hash = this.hasher.node(this.#hashes.pop() as Uint8Array, hash);
      index = (index - 1) / 2;
      onSubtree?.({ height, index }, hash);
    }
    this.#hashes.push(hash);
    this.#size++;
  }
}

export function sameHash(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}
