/**
 * The answer of `first`, or that of `second` if it comes sooner. `second` starts once `first` has failed or has taken
 * `waitMs`. If both fail, the failure is `first`'s.
 */
export function withFallback<Value>(
  first: Promise<Value>,
  waitMs: number,
  second: () => Promise<Value>,
): Promise<Value> {
  const isNeeded = new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, waitMs);
    void first.catch(() => resolve()).finally(() => clearTimeout(timer));
  });
  return Promise.any([first, isNeeded.then(second)]).catch(() => first);
}

/** The first answer that is not null, without waiting for the rest. Null only if all of them are. */
export function firstFound<Value>(answers: readonly Promise<Value | null>[]): Promise<Value | null> {
  const found = answers.map(async (answer) => (await answer) ?? Promise.reject(new Error('not there')));
  return Promise.any(found).catch(() => Promise.all(answers).then(() => null));
}
