import { AsyncLocalStorage } from 'node:async_hooks';

const current = new AsyncLocalStorage<string>();

export function withTraceId<Result>(traceId: string, work: () => Result): Result {
  return current.run(traceId, work);
}

/** Of the HTTP request being served. A service handles many requests in one batch, so it reads each message's own. */
export function currentTraceId(): string | undefined {
  return current.getStore();
}
