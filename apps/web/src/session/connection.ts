import { type ConnectionOptions, PublicClient, UnansweredError } from '@croupier/client';
import { signal } from '@preact/signals';

const PAUSE_MS = 1_000;

export const isOffline = signal(false);

/** The gateway that served the page, under whatever path a proxy gave it. */
export const GATEWAY: ConnectionOptions = {
  url: new URL('.', location.href).href,
  async fetch(url, init) {
    try {
      const response = await fetch(url, init);
      isOffline.value = response.status > 500;
      return response;
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'AbortError')) isOffline.value = true;
      throw error;
    }
  },
};

export const anyone = new PublicClient(GATEWAY);

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The client gives up after a while, but money must not be left in doubt. `send` must be safe to repeat. */
export async function untilAnswered<Answer>(send: () => Promise<Answer>): Promise<Answer> {
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof UnansweredError) || isSignedOut(error.cause)) throw error;
      await pause(PAUSE_MS);
    }
  }
}

export function isSignedOut(error: unknown): boolean {
  return error instanceof Error && 'status' in error && error.status === 401;
}
