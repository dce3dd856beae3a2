import fc from 'fast-check';
import Encoder from 'kafkajs/src/protocol/encoder.js';
import Record from 'kafkajs/src/protocol/recordBatch/record/v0/index.js';
import { RecordBatch } from 'kafkajs/src/protocol/recordBatch/v0/index.js';
import { requests } from 'kafkajs/src/protocol/requests/index.js';
import { kafkajsOwn } from './client.js';
import { decodeFetch } from './fetch-response.js';

const INBOX = 'croupier.wallet.inbox.v1';
const GZIP = 1;
const ATTRIBUTES_AT = 21;

async function batchOf({ records, attributes, ...batch }) {
  const encoded = records.map((record, offsetDelta) => Record({ ...record, offsetDelta }));
  const { buffer } = await RecordBatch({ ...batch, lastOffsetDelta: records.length - 1, records: encoded });
  if (attributes) buffer.writeInt16BE(attributes, ATTRIBUTES_AT);
  return buffer;
}

/** `cut` is how many bytes the broker leaves off the last batch. */
async function responseOf(partitions) {
  const out = new Encoder().writeInt32(7).writeInt16(0).writeInt32(0).writeInt32(1).writeString(INBOX);
  out.writeInt32(partitions.length);
  for (const [partition, { batches, errorCode = 0, cut = 0 }] of partitions.entries()) {
    const bytes = Buffer.concat(await Promise.all(batches.map(batchOf)));
    out.writeInt32(partition).writeInt16(errorCode).writeInt64(900).writeInt64(800).writeInt64(0);
    out.writeInt32(-1).writeInt32(-1);
    out.writeBytes(bytes.subarray(0, bytes.length - (batches.length > 1 ? cut : 0)));
  }
  return out.buffer;
}

const decodeBy = (protocol, topic, bytes) =>
  protocol({ version: 11 })({ topics: [{ topic, partitions: [] }] }).response.decode(bytes);

const text = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom(null, ...[63, 64, 8_192, 70_000].map((length) => 'x'.repeat(length))),
);
const record = fc.record({
  key: text,
  value: text,
  timestampDelta: fc.integer({ min: -70_000, max: 70_000 }),
  headers: fc.dictionary(fc.constantFrom('a', 'b'), fc.string(), { noNullPrototype: true }),
});
const batch = fc.record({
  firstOffset: fc.bigInt(0n, 2n ** 62n).map(String),
  records: fc.array(record, { minLength: 1, maxLength: 4 }),
});
const partition = fc.record({ batches: fc.array(batch, { maxLength: 3 }), errorCode: fc.nat(1), cut: fc.nat(67) });

test('a Fetch response gives the records that kafkajs finds in it, and no partition that has nothing to say', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(partition, { maxLength: 3 }), async (partitions) => {
      const bytes = await responseOf(partitions);
      const theirs = await decodeBy(kafkajsOwn.fetch, INBOX, bytes);
      const news = theirs.responses[0].partitions
        .filter(({ errorCode, messages }) => errorCode !== 0 || messages.length > 0)
        .map(({ partition, errorCode, highWatermark, preferredReadReplica, messages }) => ({
          ...{ partition, errorCode, highWatermark, preferredReadReplica },
          messages: messages.map(({ offset, key, value }) => ({
            offset,
            key: key && `${key}`,
            value: value && `${value}`,
          })),
        }));
      expect(decodeFetch(bytes)).toEqual({
        clientSideThrottleTime: 7,
        errorCode: 0,
        responses: [{ topicName: INBOX, partitions: news }],
      });
    }),
  );
});

test.each([
  ['a plain batch is ours to decode', INBOX, {}, 'string'],
  ["a compressed batch is kafkajs's", INBOX, { compression: GZIP }, 'object'],
  ["a transaction's batch is kafkajs's", INBOX, { transactional: true }, 'object'],
  ["a public topic is kafkajs's, whose reader may want its headers", 'croupier.ledger.v1', {}, 'object'],
])('%s', async (_, topic, kind, type) => {
  const bytes = await responseOf([{ batches: [{ ...kind, records: [{ key: 'ann', value: 'a bet' }] }] }]);
  const [{ value }] = (await decodeBy(requests.Fetch.protocol, topic, bytes)).responses[0].partitions[0].messages;
  expect([typeof value, String(value)]).toEqual([type, 'a bet']);
});

test.each([
  ['Snappy', 0b10, undefined],
  ['ZSTD', 0b100, undefined],
  ["the broker's own timestamps", 0b1000, 'a bet'],
  ["a transaction's marker", 0b10_0000, undefined],
])('a batch with the attribute for %s', async (_, attributes, value) => {
  const bytes = await responseOf([{ batches: [{ attributes, records: [{ key: 'ann', value: 'a bet' }] }] }]);
  const fetched = decodeFetch(bytes);
  expect(fetched && fetched.responses[0].partitions[0].messages[0].value).toBe(value);
});
