import fc from 'fast-check';
import { pack, unpack } from './packing.js';

const [DRAWN, REF] = ['croupier.nonce.drawn.v1', '0b1e5a2c-0000-8000-8000-000000000001'];
const stored = (type, data, ref) => JSON.parse(JSON.stringify(pack(type, data, ref)));

test('the usual shape loses its names, and the id that its row has anyway', () => {
  expect(stored(DRAWN, { roundId: REF, serverSeedHash: 'ab', nonce: 7, more: undefined }, REF)).toEqual(['ab', 7]);
});

test('any fields, in any order, come back as the same text', () => {
  const names = fc.oneof(
    fc.constant(['roundId', 'serverSeedHash', 'nonce']),
    fc.shuffledSubarray(['roundId', 'serverSeedHash', 'nonce', 'other']),
  );
  const values = fc.array(fc.oneof(fc.constantFrom(REF, null, undefined), fc.jsonValue({ maxDepth: 1 })), {
    minLength: 4,
  });
  fc.assert(
    fc.property(
      fc.constantFrom(DRAWN, 'another'),
      names,
      values,
      fc.constantFrom(REF, undefined),
      (type, keys, all, ref) => {
        const data = Object.fromEntries(keys.map((key, i) => [key, all[i]]));
        expect(JSON.stringify(unpack(type, stored(type, data, ref), ref ?? null))).toBe(JSON.stringify(data));
      },
    ),
    { numRuns: 1_000 },
  );
});

test('an array that was tampered with is not made to look whole', () => {
  expect(unpack(DRAWN, ['ab', 7, 'extra'], REF)).toEqual(['ab', 7, 'extra']);
  expect(unpack(DRAWN, ['ab'], REF)).toEqual(['ab']);
});

test("a type that is named like an object's own method is just an unknown type", () => {
  expect(unpack('constructor', ['ab'], REF)).toEqual(['ab']);
});
