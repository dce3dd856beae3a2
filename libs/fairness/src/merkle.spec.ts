import fc from 'fast-check';
import { base64, pathOf, proofOf, rootOf, Signer } from '../../../test/support/signed-log.js';
import {
  consistencyRanges,
  Frontier,
  hexToBytes,
  inclusionRanges,
  NoteKey,
  NoteSigner,
  openCheckpoint,
  provesConsistency,
  provesInclusion,
  signCheckpoint,
  subtreesOf,
  treeHasher,
} from './index.js';

const LEAVES = Array.from({ length: 140 }, (_, i) => `leaf ${i} é`);
const headOf = (size, leaves = LEAVES) => ({ size, root: rootOf(leaves.slice(0, size)) });
const hashesOf = (ranges) => ranges.map(([from, to]) => rootOf(LEAVES.slice(from, to)));
const place = fc.integer({ min: 1, max: LEAVES.length }).chain((size) => fc.tuple(fc.nat(size - 1), fc.constant(size)));

/** Each way to spoil a proof by one hash. */
function* spoilt(proof) {
  yield [...proof, Buffer.alloc(32)];
  for (const [i, hash] of proof.entries()) {
    yield proof.toSpliced(i, 1);
    yield proof.with(i, hash.with(i % 32, hash[i % 32] ^ 1));
    yield proof.with(i, hash.subarray(1));
    if (i > 0) yield proof.with(i, proof[i - 1]).with(i - 1, hash);
  }
}

test('a frontier has the root of RFC 9162 at every size, and reports each full subtree', () => {
  const frontier = new Frontier();
  for (const leaf of LEAVES) {
    expect(base64([frontier.root])).toEqual(base64([headOf(frontier.size).root]));
    new Frontier(frontier).add(treeHasher.leaf(leaf));
    frontier.add(treeHasher.leaf(leaf), ({ height, index }, hash) => {
      expect(base64([hash])).toEqual(base64(hashesOf([[index * 2 ** height, (index + 1) * 2 ** height]])));
    });
  }
  expect(() => new Frontier({ size: 7, hashes: frontier.hashes.slice(1) })).toThrow('not the frontier');
});

test("an inclusion proof is the RFC's, and proves that leaf, at that index, in that tree alone", () => {
  fc.assert(
    fc.property(place, ([index, size]) => {
      const [proof, leaf, head] = [hashesOf(inclusionRanges(index, size)), LEAVES[index], headOf(size)];
      expect(base64(proof)).toEqual(base64(pathOf(index, LEAVES.slice(0, size))));
      expect(provesInclusion(proof, leaf, index, head)).toBe(true);
      for (const wrong of spoilt(proof)) expect(provesInclusion(wrong, leaf, index, head)).toBe(false);
      for (const other of [index - 1, index + 1, size, 0.5])
        expect(provesInclusion(proof, leaf, other, head)).toBe(false);
      expect(provesInclusion(proof, `${leaf} `, index, head)).toBe(false);
      expect(provesInclusion(proof, leaf, index, headOf(size - 1))).toBe(false);
    }),
  );
});

test("a consistency proof is the RFC's, and fails for a tree with any earlier leaf changed", () => {
  fc.assert(
    fc.property(place, fc.nat(), ([last, size], changed) => {
      const [earlier, later] = [headOf(last + 1), headOf(size)];
      const proof = hashesOf(consistencyRanges(earlier.size, size));
      expect(base64(proof)).toEqual(base64(proofOf(earlier.size, LEAVES.slice(0, size))));
      expect(provesConsistency(proof, earlier, later)).toBe(true);
      for (const wrong of spoilt(proof)) expect(provesConsistency(wrong, earlier, later)).toBe(false);

      const forged = LEAVES.with(changed % earlier.size, 'forged').slice(0, size);
      expect(provesConsistency(proofOf(earlier.size, forged), earlier, headOf(size, forged))).toBe(false);
      expect(provesConsistency(proof, headOf(earlier.size, forged), later)).toBe(false);
      expect(provesConsistency(proof, later, earlier)).toBe(earlier.size === size);
    }),
  );
});

test('sizes past 2^32 are split as smaller ones are', () => {
  const size = 2 ** 40 + 3;
  expect(subtreesOf(0, size).map(({ height }) => height)).toEqual([40, 1, 0]);
  expect(inclusionRanges(size - 1, size)).toEqual([
    [2 ** 40, size - 1],
    [0, 2 ** 40],
  ]);
});

describe('a checkpoint', () => {
  const [outsider, stranger] = [new Signer(), new Signer('22'.repeat(32))];
  const completeAt = '2026-01-01T00:00:00.000Z';
  const note = outsider.note(LEAVES, completeAt);
  const key = NoteKey.parse(outsider.key);

  test("is signed as Node's own Ed25519 signs it", () => {
    const signer = new NoteSigner(hexToBytes('11'.repeat(32)), outsider.name);
    expect([signer.key.toString(), signCheckpoint({ ...headOf(140), completeAt }, signer)]).toEqual([
      outsider.key,
      note,
    ]);
    expect(openCheckpoint(note, key)).toMatchObject({ size: 140, completeAt });
  });

  test("still opens with a witness's signature beside it, but not with that alone", () => {
    const cosigned = stranger.note(LEAVES, completeAt);
    expect(openCheckpoint(cosigned + note.split('\n\n')[1], key)).toBeDefined();
    expect(openCheckpoint(cosigned, key)).toBeUndefined();
  });

  test('does not open with any character changed or dropped', () => {
    for (const [i, character] of [...note].entries()) {
      for (const other of ['', character === 'B' ? 'C' : 'B']) {
        expect(openCheckpoint(note.slice(0, i) + other + note.slice(i + 1), key)).toBeUndefined();
      }
    }
  });

  test('a key whose name or id is wrong is no key', () => {
    for (const text of [`x${outsider.key}`, outsider.key.replace(/\+\w/, '+0'), outsider.key.slice(0, -1), '']) {
      expect(NoteKey.parse(text)).toBeUndefined();
    }
  });
});

test("a key of low order opens nothing, whatever a runtime's own check says", () => {
  const key = new NoteKey('log', Uint8Array.of(1, ...Array(31).fill(0)));
  expect(key.open(`text\n\n${key.signatureLine(new Uint8Array(64))}`, () => true)).toBeUndefined();
});
