import { hash } from 'node:crypto';

const pair = Buffer.alloc(65, 1);

/** The hashes of an RFC 9162 tree, by Node's SHA-256, which is faster than the one that also runs in a browser. */
export const nativeTreeHasher = {
  leaf: (text: string): Uint8Array => hash('sha256', `\0${text}`, 'buffer'),
  node(left: Uint8Array, right: Uint8Array): Uint8Array {
    pair.set(left, 1);
    pair.set(right, 33);
    return hash('sha256', pair, 'buffer');
  },
};
