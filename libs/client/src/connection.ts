import { attempt } from './attempt.js';
import type { CheckpointOptions } from './checkpoint-keeper.js';
import { isProblem, UnansweredError } from './errors.js';
import { randomFraction, randomText } from './random.js';
import type { Store } from './store.js';

const FIRST_WAIT_MS = 200;
const LONGEST_BACKOFF_MS = 5_000;

export interface ConnectionOptions extends CheckpointOptions {
  /** The gateway, such as `http://127.0.0.1:8080`. */
  readonly url: string;
  /** How often one request may be sent. The default is 10. */
  readonly attempts?: number;
  /** For each attempt. The default is 30 s. */
  readonly timeoutMs?: number;
  /** A longer `Retry-After` is not waited for. The default is 30 s. */
  readonly maxWaitMs?: number;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** For what the client must remember across restarts. The default is memory. */
  readonly store?: Store;
}

/** A function is called for the first request, and again whenever its token has expired. */
export type Credential = string | (() => string | Promise<string>);

export interface Keyed {
  /** Store one before the call, to repeat the call safely after your own restart. The default is random. */
  readonly idempotencyKey?: string;
}

export type Query = Readonly<Record<string, string | number | undefined>>;

interface Call extends Keyed {
  readonly method: 'GET' | 'POST';
  readonly path: string;
  readonly query?: Query;
  readonly body?: object;
  /** In place of the connection's own. */
  readonly bounds?: Pick<ConnectionOptions, 'attempts' | 'timeoutMs'>;
}

/** Sends the same request until it has a final answer, within bounds. */
export class Connection {
  readonly store: Store;
  readonly #options: Required<Omit<ConnectionOptions, 'store' | 'onLogChange'>>;
  readonly #credential?: Credential;
  readonly #standing?: Query;
  #bearer?: Promise<string>;

  /** `standing` is added to the query of every call. */
  constructor(options: ConnectionOptions, credential?: Credential, standing?: Query) {
    const { attempts = 10, timeoutMs = 30_000, maxWaitMs = 30_000 } = options;
    if (!Number.isInteger(attempts) || attempts < 1) throw new RangeError('attempts: must be a whole number from 1');
    if (!/^https?:\/\//.test(options.url)) throw new TypeError('url: must start with http:// or https://');
    const url = new URL(options.url).href.replace(/\/+$/, '');
    this.#options = { url, attempts, timeoutMs, maxWaitMs, fetch: options.fetch ?? ((...call) => fetch(...call)) };
    this.#credential = credential;
    this.#standing = standing;
    this.store = options.store ?? new Map<string, string>();
  }

  get<Answer>(path: string, query?: Query): Promise<Answer> {
    return this.json({ method: 'GET', path, query });
  }

  text(path: string, query?: Query): Promise<string> {
    return this.send({ method: 'GET', path, query }, (response) => response.text());
  }

  post<Answer>(path: string, body: object): Promise<Answer> {
    return this.json({ method: 'POST', path, body });
  }

  postOnce<Answer>(path: string, body: object, { idempotencyKey = randomText() }: Keyed = {}): Promise<Answer> {
    return this.json({ method: 'POST', path, body, idempotencyKey });
  }

  json<Answer>(call: Call): Promise<Answer> {
    // Under Jest, `response.json()` makes objects of another realm, which the verifier would not find equal to its own.
    return this.send(call, async (response) => JSON.parse(await response.text()) as Answer);
  }

  /** An attempt's time runs until `read` has returned. */
  async send<Answer>(call: Call, read: (response: Response) => Promise<Answer>): Promise<Answer> {
    const { attempts, timeoutMs, maxWaitMs, fetch } = { ...this.#options, ...call.bounds };
    const [url, body] = [this.#urlOf(call), call.body && JSON.stringify(call.body)];
    const unanswered = (cause: unknown) =>
      new UnansweredError(`${call.method} ${call.path}`, call.idempotencyKey, cause);
    let [mayHaveActed, renewed] = [false, false];

    for (let sent = 1; ; sent++) {
      const headers = await this.#headersOf(call).catch((error: unknown) => {
        throw mayHaveActed ? unanswered(error) : error;
      });
      const timeout = new AbortController();
      const timer = setTimeout(() => timeout.abort(new Error(`no answer in ${timeoutMs} ms`)), timeoutMs);
      const result = await attempt(
        () => fetch(url, { method: call.method, headers, body, signal: timeout.signal }),
        read,
      );
      clearTimeout(timer);
      if (result.outcome === 'answered') return result.answer;

      const { outcome, error, retryAfterMs = 0 } = result;
      if (isProblem(error, 'token_expired') && typeof this.#credential === 'function' && !renewed) {
        [this.#bearer, renewed] = [undefined, true];
        continue;
      }
      // Being turned away at the door says nothing of what an earlier attempt did.
      if (outcome === 'refused' && !(isProblem(error) && error.status === 401)) throw error;
      mayHaveActed ||= outcome === 'unknown';
      if (outcome === 'refused' || sent >= attempts || retryAfterMs > maxWaitMs) {
        throw mayHaveActed ? unanswered(error) : error;
      }
      const backoffMs = Math.min(FIRST_WAIT_MS * 2 ** (sent - 1), LONGEST_BACKOFF_MS, maxWaitMs);
      const waitMs = Math.max(retryAfterMs, backoffMs / 2) + (randomFraction() * backoffMs) / 2;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }

  #urlOf({ path, query = {} }: Call): string {
    const url = new URL(this.#options.url + path);
    for (const [name, value] of [...Object.entries(this.#standing ?? {}), ...Object.entries(query)]) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    return url.href;
  }

  async #headersOf({ body, idempotencyKey }: Call): Promise<Headers> {
    const headers = new Headers();
    if (this.#credential !== undefined) headers.set('authorization', `Bearer ${await this.#token(this.#credential)}`);
    if (body) headers.set('content-type', 'application/json');
    if (idempotencyKey !== undefined) headers.set('idempotency-key', idempotencyKey);
    return headers;
  }

  async #token(credential: Credential): Promise<string> {
    if (typeof credential === 'string') return credential;
    try {
      return await (this.#bearer ??= Promise.resolve(credential()));
    } catch (error) {
      this.#bearer = undefined;
      throw error;
    }
  }
}

/** A template tag that escapes each value as one segment. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  const stray = values.find((value) => /^\.{0,2}$/.test(value));
  if (stray !== undefined) throw new TypeError(`"${stray}" is no id: a URL would drop it`);
  return String.raw(parts, ...values.map(encodeURIComponent));
}
