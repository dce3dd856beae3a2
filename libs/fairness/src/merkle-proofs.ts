/** Inclusion and consistency proofs, as in RFC 9162, sections 2.1.3 and 2.1.4. */
import { HASH_BYTES, sameHash, treeHasher } from './merkle-tree.js';

/** Leaves `from` to `to` - 1. */
export type LeafRange = readonly [from: number, to: number];

export interface TreeHead {
  readonly size: number;
  readonly root: Uint8Array;
}

/**
 * Goes down from the root towards a leaf, until `arrived`. Gives the range that it ends at, and the sibling of each
 * range on the way, deepest first, which is the order of a proof.
 */
function descend(leaf: number, size: number, arrived: (range: LeafRange) => boolean) {
  const siblings: LeafRange[] = [];
  let [from, to] = [0, size];
  while (!arrived([from, to])) {
    let half = 1;
    while (2 * half < to - from) half *= 2;
    const middle = from + half;
    siblings.unshift(leaf < middle ? [middle, to] : [from, middle]);
    [from, to] = leaf < middle ? [from, middle] : [middle, to];
  }
  return { reached: [from, to] as const, siblings };
}

const isCount = (number: number) => Number.isSafeInteger(number) && number >= 0;

/** The ranges whose hashes prove that leaf `index` is in a tree of `size`. */
export function inclusionRanges(index: number, size: number): LeafRange[] {
  if (!isCount(index) || !isCount(size) || index >= size) throw new RangeError('the tree has no such leaf');
  return descend(index, size, ([from, to]) => to - from === 1).siblings;
}

/** The ranges whose hashes prove that a tree of `size` begins with the tree of `earlier` leaves. */
export function consistencyRanges(earlier: number, size: number): LeafRange[] {
  if (!isCount(earlier) || !isCount(size) || earlier > size) throw new RangeError('a tree cannot shrink');
  if (earlier === 0) return [];
  const { reached, siblings } = descend(earlier - 1, size, ([, to]) => to === earlier);
  // If the earlier tree is itself a subtree, the verifier has its hash already.
  return reached[0] === 0 ? siblings : [reached, ...siblings];
}

const fits = (proof: readonly Uint8Array[], ranges: readonly LeafRange[]) =>
  proof.length === ranges.length && proof.every(({ length }) => length === HASH_BYTES);

export function provesInclusion(proof: readonly Uint8Array[], leaf: string, index: number, head: TreeHead): boolean {
  if (!isCount(index) || !isCount(head.size) || index >= head.size) return false;
  const ranges = inclusionRanges(index, head.size);
  const climb = (hash: Uint8Array, sibling: Uint8Array, i: number) =>
    (ranges[i]?.[0] ?? 0) > index ? treeHasher.node(hash, sibling) : treeHasher.node(sibling, hash);
  return fits(proof, ranges) && sameHash(proof.reduce(climb, treeHasher.leaf(leaf)), head.root);
}

export function provesConsistency(proof: readonly Uint8Array[], earlier: TreeHead, later: TreeHead): boolean {
  if (!isCount(earlier.size) || !isCount(later.size) || earlier.size > later.size) return false;
  const ranges = consistencyRanges(earlier.size, later.size);
  if (!fits(proof, ranges)) return false;
  if (earlier.size === 0) return true;

  const givesStart = ranges[0]?.[1] === earlier.size;
  let before = givesStart ? (proof[0] as Uint8Array) : earlier.root;
  let after = before;
  for (const [i, sibling] of proof.entries()) {
    if (i === 0 && givesStart) continue;
    if ((ranges[i]?.[0] ?? 0) >= earlier.size) after = treeHasher.node(after, sibling);
    else [before, after] = [treeHasher.node(sibling, before), treeHasher.node(sibling, after)];
  }
  return sameHash(before, earlier.root) && sameHash(after, later.root);
}
