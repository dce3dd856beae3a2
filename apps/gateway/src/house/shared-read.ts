import { withTrace } from '@croupier/telemetry';

/** A read that is lost must not hold up the next for long. */
const MAX_WAIT_MS = 250;

/**
 * Gives each caller the answer of a read that began after the call. Those who call while one is under way share the next,
 * so no number of callers can make the reads pile up.
 */
export function sharedRead<Value>(read: () => Promise<Value>): () => Promise<Value> {
  let previous: Promise<unknown> = Promise.resolve();
  let next: Promise<Value> | undefined;
  const start = () => {
    next = undefined;
    const answer = withTrace({}, read);
    previous = settledWithin(answer, MAX_WAIT_MS);
    return answer;
  };
  return () => (next ??= previous.then(start));
}

/** Resolves when `work` has ended, however it did, or after `ms`. */
export function settledWithin(work: Promise<unknown>, ms: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    const end = () => {
      clearTimeout(timer);
      resolve();
    };
    work.then(end, end);
  });
}
