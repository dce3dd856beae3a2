import { bytesToHex, streamBytes } from '@croupier/fairness';
import type { Finding } from './findings.js';
import type { PairHistory } from './seed-history.js';

/** The little of a round that must be kept until its seed is revealed. */
export interface SeedClaim {
  readonly roundId: string;
  readonly serverSeedHash: string;
  readonly nonce: number;
  readonly at: string;
  readonly clientSeed?: string;
  readonly bytes?: string;
  readonly endedAt?: string;
}

/** Checks a round against its pair, as far as the log has disclosed that pair. */
export function* seedFaults(claim: SeedClaim, { clientSeed, revealed }: PairHistory): Generator<Finding> {
  const { nonce, bytes, endedAt, at } = claim;
  if (claim.clientSeed !== undefined && claim.clientSeed !== clientSeed) {
    yield { code: 'terms_changed', at, message: "the round's client seed is not that of its pair" };
  }
  if (!revealed) return;
  if (endedAt === undefined || endedAt > revealed.time) {
    yield {
      code: 'early_reveal',
      at,
      message: `the seed was revealed at ${revealed.time}, before the round had ended`,
    };
  }
  if (!revealed.genuine) {
    yield { code: 'commitment_broken', at, message: "the round's seed was revealed as one that was not committed to" };
  } else if (bytes !== undefined && clientSeed !== undefined) {
    const expected = bytesToHex(streamBytes({ serverSeed: revealed.serverSeed, clientSeed, nonce }, bytes.length / 2));
    if (bytes !== expected) {
      yield { code: 'bytes_mismatch', at, message: `the round's bytes are not those of its seeds at nonce ${nonce}` };
    }
  }
}
