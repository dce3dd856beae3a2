import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** Tries until `attempt` stops throwing. The limit only ends a hung test: it is no measure of speed. */
export async function eventually(attempt, limitMs = 90_000) {
  const deadline = Date.now() + limitMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
