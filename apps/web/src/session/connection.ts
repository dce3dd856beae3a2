import { type ConnectionOptions, PublicClient, UnansweredError } from '@croupier/client';
import { signal } from '@preact/signals';
import { atRoot } from '../shell/root.js';

const PAUSE_MS = 1_000;
/** After this long the player is told that a request is slow. */
const SLOW_MS = 2_000;

export const isOffline = signal(false);
/** How many requests are slow to be answered. */
export const slowRequests = signal(0);
/** How many calls will be sent again until they are answered. */
export const insistentCalls = signal(0);

addEventListener('online', () => (isOffline.value = false));

export const GATEWAY: ConnectionOptions = {
  url: atRoot(),
  timeoutMs: 12_000,
  async fetch(url, init) {
    let slow = 0;
    const timer = setTimeout(() => (slowRequests.value += slow = 1), SLOW_MS);
    try {
      const response = await fetch(url, init);
      isOffline.value = response.status > 500;
      return response;
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'AbortError')) isOffline.value = true;
      throw error;
    } finally {
      clearTimeout(timer);
      slowRequests.value -= slow;
    }
  },
};

export const anyone = new PublicClient(GATEWAY);

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The client gives up after a while, but money must not be left in doubt. `send` must be safe to repeat. */
export async function untilAnswered<Answer>(send: () => Promise<Answer>): Promise<Answer> {
  insistentCalls.value++;
  try {
    for (;;) {
      try {
        return await send();
      } catch (error) {
        if (!(error instanceof UnansweredError) || isSignedOut(error)) throw error;
        await pause(PAUSE_MS);
      }
    }
  } finally {
    insistentCalls.value--;
  }
}

export function isSignedOut(error: unknown): boolean {
  return error instanceof Error && (('status' in error && error.status === 401) || isSignedOut(error.cause));
}
