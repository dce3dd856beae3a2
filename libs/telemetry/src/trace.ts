import { AsyncLocalStorage } from 'node:async_hooks';

/** The request that some work is done for. */
export interface Trace {
  /** As in W3C Trace Context. */
  readonly traceId?: string;
  /** Whose share of the queues the work counts against. */
  readonly caller?: string;
  /** The brand whose own wallet the work may wait for. All of its players together have one caller's share. */
  readonly brand?: string;
}

const traces = new AsyncLocalStorage<Trace>();

/** The trace follows `work` through all that it awaits or schedules. Give `{}` to work that requests share. */
export function withTrace<Result>(trace: Trace, work: () => Result): Result {
  return traces.run(trace, work);
}

export function currentTrace(): Trace | undefined {
  return traces.getStore();
}
