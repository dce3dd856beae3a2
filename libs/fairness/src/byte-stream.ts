/**
 * A round's byte stream. Block r is HMAC-SHA256(key = server seed, message = "clientSeed:nonce:r"), both as UTF-8
 * text, and the blocks join end to end. Seeds are never trimmed or normalised.
 */
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

export const BLOCK_BYTES = 32;

export interface StreamSeeds {
  readonly serverSeed: string;
  readonly clientSeed: string;
  readonly nonce: number;
}

export function streamBytes({ serverSeed, clientSeed, nonce }: StreamSeeds, length: number): Uint8Array {
  const key = utf8ToBytes(serverSeed);
  const bytes = new Uint8Array(length);
  for (let block = 0, at = 0; at < length; block++, at += BLOCK_BYTES) {
    const digest = hmac(sha256, key, utf8ToBytes(`${clientSeed}:${nonce}:${block}`));
    bytes.set(digest.subarray(0, length - at), at);
  }
  return bytes;
}
