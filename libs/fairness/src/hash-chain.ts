/**
 * A hash chain, for a result that all players share. Each link is the SHA-256 of the one made before it, as hex text.
 * The last hash is published, and the links are played backwards from it: link n reaches it in n steps.
 */
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { commitmentOf } from './commitment.js';

/** One step towards the last hash. A server may bring a faster SHA-256 than the one that also runs in a browser. */
export type HashStep = (hash: string) => string;

/** HMAC-SHA256 of the salt, keyed by the link's hash, both as text. */
export function linkBytes(hash: string, salt: string): Uint8Array {
  return hmac(sha256, utf8ToBytes(hash), utf8ToBytes(salt));
}

export function walk(hash: string, steps: number, step: HashStep = commitmentOf): string {
  let reached = hash;
  for (let i = 0; i < steps; i++) reached = step(reached);
  return reached;
}

/** Which link of the chain `hash` is, if it is one of the first `maxLinks`. */
export function linkOf(
  hash: string,
  lastHash: string,
  maxLinks: number,
  step: HashStep = commitmentOf,
): number | undefined {
  for (let [link, reached] = [1, step(hash)]; link <= maxLinks; link++, reached = step(reached)) {
    if (reached === lastHash) return link;
  }
  return undefined;
}
