import fc from 'fast-check';
import { bytesOf, sha256 } from '../../../test/support/outsider.js';
import { ByteStream, commitmentOf, Draws, hexToBytes, streamBytes } from './index.js';

const text = fc.string({ unit: 'binary', maxLength: 100 });

test('a commitment is SHA-256 of the text (FIPS 180-4, "abc")', () => {
  expect(commitmentOf('abc')).toBe('ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad');
  fc.assert(fc.property(text, (seed) => commitmentOf(seed) === sha256(seed)));
});

test("the stream is Node's HMAC of the untouched seeds, at any length", () => {
  fc.assert(
    fc.property(text, text, fc.maxSafeNat(), fc.nat(300), (serverSeed, clientSeed, nonce, length) => {
      const bytes = Buffer.from(streamBytes({ serverSeed, clientSeed, nonce }, length));
      expect(bytes).toEqual(bytesOf(serverSeed, { clientSeed, nonce }, length));
    }),
  );
});

test('floats are big-endian words over 2^32, and never reach 1', () => {
  const draws = new Draws(hexToBytes('ff0000000080000000ffffffff').subarray(1));
  expect([draws.float(), draws.float(), draws.below(10_001)]).toEqual([0, 0.5, 10_000]);
  expect(() => draws.float()).toThrow('more than the 12 bytes');
});

test('taking closes the gap, where swapping would give 0, 4, 3', () => {
  expect(new Draws(new Uint8Array(12)).take(3, 5)).toEqual([0, 1, 2]);
});

test('taking a whole pool gives each item once', () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 256, maxLength: 256 }), fc.integer({ min: 1, max: 64 }), (bytes, size) => {
      expect(new Draws(bytes).take(size, size).sort((a, b) => a - b)).toEqual([...Array(size).keys()]);
    }),
  );
});

test('the uniform scheme keeps the same number of words for every result, and changes no result', () => {
  const resultOf = (word, bound, scheme) => {
    const bytes = Buffer.alloc(4);
    bytes.writeUInt32BE(word);
    try {
      return new Draws(bytes, scheme).below(bound);
    } catch {
      return 'skipped';
    }
  };
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1_000_000 }), fc.nat(), (bound, pick) => {
      const result = pick % bound;
      const firstWordOf = (n) => Number(((BigInt(n) << 32n) + BigInt(bound - 1)) / BigInt(bound));
      const [first, last] = [firstWordOf(result), firstWordOf(result + 1) - 1];
      const oneTooMany = last - first + 1 > Math.floor(2 ** 32 / bound);
      expect([first, first + 1, last].map((word) => resultOf(word, bound, 'standard'))).toEqual([
        result,
        result,
        result,
      ]);
      expect([first, first + 1, last].map((word) => resultOf(word, bound, 'uniform'))).toEqual([
        oneTooMany ? 'skipped' : result,
        result,
        result,
      ]);
    }),
  );
});

test('a stream that is read on demand, one round after another, gives the bytes of each', () => {
  const round = fc.record({ nonce: fc.maxSafeNat(), words: fc.nat(80) });
  fc.assert(
    fc.property(fc.string(), fc.string({ unit: 'grapheme' }), fc.array(round), (serverSeed, clientSeed, rounds) => {
      const stream = new ByteStream(serverSeed, clientSeed);
      for (const { nonce, words } of rounds) {
        const expected = bytesOf(serverSeed, { clientSeed, nonce }, 4 * words);
        const draws = new Draws(stream.at(nonce));
        for (let i = 0; i < words; i++) expect(draws.float() * 2 ** 32).toBe(expected.readUInt32BE(4 * i));
      }
    }),
    { numRuns: 30 },
  );
});
