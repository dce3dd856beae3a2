import { MAX_STREAM_BYTES } from '@croupier/contracts';
import {
  BLOCK_BYTES,
  type DrawStep,
  Draws,
  OutOfBytesError,
  type Scheme,
  streamBytes,
  type StreamSeeds,
} from '@croupier/fairness';

/**
 * Runs `read` on the start of a bet's stream, and again on more of it for as long as that runs out: how many words
 * the uniform scheme skips is not known in advance.
 */
export function readStream<Result>(
  bet: StreamSeeds & { scheme: Scheme },
  expectedBytes: number,
  read: (random: Draws) => Result,
): { result: Result; bytes: Uint8Array; trace: DrawStep[] } {
  for (let length = Math.max(1, Math.ceil(expectedBytes / BLOCK_BYTES)) * BLOCK_BYTES; ; length *= 2) {
    const bytes = streamBytes(bet, length);
    const trace: DrawStep[] = [];
    try {
      return { result: read(new Draws(bytes, bet.scheme, trace)), bytes, trace };
    } catch (error) {
      if (!(error instanceof OutOfBytesError) || length >= MAX_STREAM_BYTES) throw error;
    }
  }
}
