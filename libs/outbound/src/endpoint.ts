import { codeOf } from '@croupier/errors';
import { Pool } from 'undici';

export interface EndpointBounds {
  /** For the whole of one call, from connecting to the answer's last byte. */
  readonly timeoutMs: number;
  readonly maxBytes: number;
  readonly connections: number;
}

export type Posted =
  | { readonly status: number; readonly text: string }
  /** `failure` quotes neither the URL nor the server. Without `wasSent`, no byte of the request left. */
  | { readonly failure: string; readonly wasSent: boolean };

function describe(error: Error): string {
  const code = codeOf(error) ?? '';
  if (code === 'UND_ERR_SOCKET') return 'it closed the connection';
  return /^[A-Z][A-Z0-9_]{1,60}$/.test(code) ? `the connection failed (${code})` : 'the connection failed';
}

/** A server that is called thousands of times a second, over connections that are kept. It follows no redirect. */
export class Endpoint {
  readonly #pool: Pool;
  readonly #basePath: string;

  constructor(
    url: string,
    private readonly bounds: EndpointBounds,
  ) {
    const { origin, pathname } = new URL(url);
    this.#basePath = pathname.replace(/\/+$/, '');
    this.#pool = new Pool(origin, {
      connections: bounds.connections,
      connect: { timeout: bounds.timeoutMs },
      // Each call has a timer of its own.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  /** It never rejects. `dispatch` spares the stream and the abort signal that `request` makes for each call. */
  post(path: string, headers: Record<string, string>, body: Buffer): Promise<Posted> {
    const { timeoutMs, maxBytes } = this.bounds;
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let [status, length, hasFailed] = [0, 0, false];
      let abort: (() => void) | undefined;
      const fail = (failure: string) => {
        if (hasFailed) return;
        hasFailed = true;
        clearTimeout(timer);
        resolve({ failure, wasSent: abort !== undefined });
        abort?.();
      };
      const timer = setTimeout(() => fail(`it gave no answer in ${timeoutMs} ms`), timeoutMs);

      this.#pool.dispatch(
        { method: 'POST', path: this.#basePath + path, headers, body },
        {
          // This comes just before the request is written.
          onConnect: (abortRequest) => (hasFailed ? abortRequest() : void (abort = abortRequest)),
          onHeaders(statusCode) {
            status = statusCode;
            return true;
          },
          onData(chunk) {
            length += chunk.length;
            if (length > maxBytes) fail(`its answer is over ${maxBytes} bytes`);
            else chunks.push(chunk);
            return true;
          },
          onComplete() {
            clearTimeout(timer);
            resolve({ status, text: Buffer.concat(chunks).toString() });
          },
          onError: (error) => fail(describe(error)),
        },
      );
    });
  }

  /** Calls that are under way fail. */
  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
