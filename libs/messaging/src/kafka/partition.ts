const SEED = 0x9747b28c;
const MULTIPLIER = 0x5bd1e995;

/** The partition that Kafka's own clients give a key. kafkajs's hash is the same, but works in big integers. */
export function partitionOf(key: string, partitions: number): number {
  return (murmur2(Buffer.from(key)) & 0x7fffffff) % partitions;
}

/** Austin Appleby's MurmurHash2, of 32 bits. */
function murmur2(bytes: Buffer): number {
  const spread = (word: number, shift: number) => Math.imul(word ^ (word >>> shift), MULTIPLIER);
  const tail = bytes.length % 4;
  let hash = SEED ^ bytes.length;
  for (let at = 0; at < bytes.length - tail; at += 4) {
    hash = Math.imul(hash, MULTIPLIER) ^ spread(Math.imul(bytes.readInt32LE(at), MULTIPLIER), 24);
  }
  if (tail > 0) hash = Math.imul(hash ^ bytes.readUIntLE(bytes.length - tail, tail), MULTIPLIER);
  hash = spread(hash, 13);
  return hash ^ (hash >>> 15);
}
