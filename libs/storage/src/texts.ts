const TEXT_OID = 25;
const HEADER_BYTES = 20;

/** A `text[]` parameter that PostgreSQL is sent in binary, so that nothing in it is escaped here or parsed there. */
export class Texts {
  constructor(readonly items: readonly (string | null)[]) {}

  /** `pg` calls this. The layout is that of `array_send`: dimensions, a flag for nulls, type, length, first index. */
  toPostgres(): Buffer {
    const { items } = this;
    const size = items.reduce((sum, item) => sum + 4 + Buffer.byteLength(item ?? ''), HEADER_BYTES);
    const bytes = Buffer.allocUnsafe(size);
    let end = 0;
    for (const field of [1, Number(items.includes(null)), TEXT_OID, items.length, 1])
      end = bytes.writeInt32BE(field, end);
    for (const item of items) {
      const length = item === null ? 0 : bytes.write(item, end + 4);
      end = bytes.writeInt32BE(item === null ? -1 : length, end) + length;
    }
    return bytes;
  }
}
