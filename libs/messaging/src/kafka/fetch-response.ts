/**
 * The body of a Fetch response, version 11, as kafkajs would decode it, but with only what our consumers read. kafkajs
 * makes some twenty objects for each record, and a batch for each partition even if it has nothing new.
 */

export interface FetchedRecord {
  readonly offset: string;
  readonly key: string | null;
  readonly value: string | null;
}

export interface FetchedPartition {
  readonly partition: number;
  readonly errorCode: number;
  readonly highWatermark: string;
  readonly preferredReadReplica: number;
  readonly messages: FetchedRecord[];
}

export interface Fetched {
  readonly clientSideThrottleTime: number;
  readonly errorCode: number;
  readonly responses: { readonly topicName: string; readonly partitions: FetchedPartition[] }[];
}

const NONE = -1;
const MAGIC = 2;
/** A batch's base offset and length. */
const BATCH_PREFIX_BYTES = 12;
/** The bits for compression, for a transaction's records and for its markers. */
const NOT_PLAIN = 0b11_0111;

/** Undefined if it has a batch of a kind that we never write. */
export function decodeFetch(bytes: Buffer): Fetched | undefined {
  const from = new Reader(bytes);
  const fetched: Fetched = { clientSideThrottleTime: from.int(4), errorCode: from.int(2), responses: [] };
  // The session's id.
  from.skip(4);
  for (let topics = from.int(4); topics > 0; topics--) {
    const topic: Fetched['responses'][number] = { topicName: from.text(from.int(2)) ?? '', partitions: [] };
    for (let partitions = from.int(4); partitions > 0; partitions--) {
      const partition = readPartition(from);
      if (!partition) return undefined;
      if (isNews(partition)) topic.partitions.push(partition);
    }
    fetched.responses.push(topic);
  }
  return fetched;
}

const isNews = ({ errorCode, messages, preferredReadReplica }: FetchedPartition) =>
  errorCode !== 0 || messages.length > 0 || preferredReadReplica !== NONE;

function readPartition(from: Reader): FetchedPartition | undefined {
  const [partition, errorCode, highWatermark] = [from.int(4), from.int(2), String(from.long())];
  // The last stable offset and the log's start.
  from.skip(16);
  const abortedTransactions = from.int(4);
  if (abortedTransactions > 0) return undefined;
  const preferredReadReplica = from.int(4);
  const messages = readBatches(from, Math.max(0, from.int(4)));
  return messages && { partition, errorCode, highWatermark, preferredReadReplica, messages };
}

function readBatches(from: Reader, size: number): FetchedRecord[] | undefined {
  const [end, records] = [from.at + size, [] as FetchedRecord[]];
  while (from.at + BATCH_PREFIX_BYTES <= end) {
    const [baseOffset, length] = [from.long(), from.int(4)];
    // A broker cuts the last batch short at the fetch's limit. The next fetch begins with it.
    if (from.at + length > end) break;
    // Before these are the leader's epoch and the checksum.
    if (from.skip(4).int(1) !== MAGIC || from.skip(4).int(2) & NOT_PLAIN) return undefined;
    // The last offset, two times, and the producer's id, epoch and sequence.
    for (let count = from.skip(34).int(4); count > 0; count--) records.push(readRecord(from, baseOffset));
  }
  from.at = end;
  return records;
}

function readRecord(from: Reader, baseOffset: bigint): FetchedRecord {
  const length = from.varint();
  const end = from.at + length;
  // Its attributes and time.
  from.skip(1).varint();
  const offset = String(baseOffset + BigInt(from.varint()));
  const record = { offset, key: from.text(from.varint()), value: from.text(from.varint()) };
  from.at = end;
  return record;
}

class Reader {
  at = 0;

  constructor(private readonly bytes: Buffer) {}

  skip(size: number): this {
    this.at += size;
    return this;
  }

  int(size: 1 | 2 | 4): number {
    return this.bytes.readIntBE(this.skip(size).at - size, size);
  }

  long(): bigint {
    return this.bytes.readBigInt64BE(this.skip(8).at - 8);
  }

  /** In the zigzag encoding, where the lowest bit is the sign. */
  varint(): number {
    let value = 0;
    for (let [byte, scale] = [0x80, 1]; byte & 0x80; scale *= 0x80) {
      byte = this.bytes.readUInt8(this.at++);
      value += (byte & 0x7f) * scale;
    }
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  text(length: number): string | null {
    return length === NONE ? null : this.bytes.toString('utf8', this.at, this.skip(length).at);
  }
}
