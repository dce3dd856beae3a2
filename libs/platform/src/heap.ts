import { setFlagsFromString } from 'node:v8';

/** How far a heap may grow past what is live, in per cent. The more that a process keeps, the less it can afford. */
const GROWTH: Partial<Record<string, number>> = { auditor: 60, gateway: 60, all: 100 };
const USUAL_GROWTH = 200;

/**
 * For a server, which shares its cores with others. V8's helpers for a small collection spend more time waiting for
 * each other than collecting, and on a large machine it lets the heap grow to four times what is live.
 */
export function tuneHeapFor(service: string): void {
  setFlagsFromString('--no-parallel-scavenge');
  setFlagsFromString(`--heap-growing-percent=${GROWTH[service] ?? USUAL_GROWTH}`);
}
