import fc from 'fast-check';
import { kafkajsOwn } from './client.js';
import { partitionOf } from './partition.js';
import { encodeProduce } from './produce-request.js';

const text = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom(63, 64, 8_191, 8_192, 70_000).map((length) => 'x'.repeat(length)),
);
const record = fc.record(
  { key: text, value: text, headers: fc.dictionary(fc.stringMatching(/^[a-z-]{1,12}$/), text, { maxKeys: 3 }) },
  { requiredKeys: ['key', 'value'] },
);
const messages = fc.oneof(
  fc.array(record, { minLength: 1, maxLength: 4 }),
  fc.constant(Array.from({ length: 130 }, (_, i) => ({ key: 'player', value: String(i) }))),
);
const partitions = fc.array(fc.record({ partition: fc.nat(999), messages }), { minLength: 1, maxLength: 3 });

afterEach(() => jest.restoreAllMocks());

test("a Produce request is kafkajs's own, byte for byte", async () => {
  jest.spyOn(Date, 'now').mockReturnValue(1_798_200_000_123);
  const topics = fc.array(fc.record({ topic: fc.stringMatching(/^[a-z.]{1,30}$/), partitions }), { maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(topics, async (topicData) => {
      const produce = { acks: -1, timeout: 5_000, topicData };
      const { buffer } = await kafkajsOwn.produce({ version: 7 })(produce).request.encode();
      expect(encodeProduce(produce).equals(buffer)).toBe(true);
    }),
  );
});

test("a key has the partition that kafkajs's Java-compatible partitioner gives it", () => {
  const theirs = kafkajsOwn.partitioner();
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.integer({ min: 1, max: 1_000 }), (key, count) => {
      const partitionMetadata = Array.from({ length: count }, (_, partitionId) => ({ partitionId, leader: 1 }));
      expect(partitionOf(key, count)).toBe(theirs({ topic: 'any', partitionMetadata, message: { key } }));
    }),
  );
});
