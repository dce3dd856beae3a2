import type { WalletSettings } from '@croupier/contracts';
import { decimalsOf } from '@croupier/money';
import { Endpoint } from '@croupier/outbound';
import pLimit, { type LimitFunction } from 'p-limit';
import { Breaker } from './breaker.js';
import { parseExactly } from './exact-json.js';
import type { Outcome, Request, WalletAccount, WalletLink } from './link.js';
import { isAwaited, outcomeOf, unsent, withDecimals } from './outcomes.js';
import type { Message, Protocol, Question } from './protocol.js';
import { PROTOCOLS, walletDecimals } from './protocols.js';

const DEFAULT_TIMEOUT_MS = 5_000;
const DEFAULT_CONCURRENCY = 256;
const MAX_ANSWER_BYTES = 64 * 1024;

/** Of calls that are under way or waiting. A bet that was admitted comes a little later, so it has some more room. */
const MAX_TO_ADMIT = 1_000;
const MAX_WITH_BETS = 1_250;
const MAX_CALLS = 5_000;

const UNSAYABLE: Outcome = {
  outcome: 'refused',
  problem: {
    code: 'wallet_refused',
    detail: "the protocol of the brand's wallet cannot carry this call or its amount",
  },
};

class HttpLink implements WalletLink {
  readonly totalsFreeRounds: boolean;
  readonly #protocol: Protocol;
  readonly #sign: ReturnType<Protocol['signerOf']>;
  readonly #endpoint: Endpoint;
  readonly #inTurn: LimitFunction;
  readonly #timeoutMs: number;
  readonly #breaker = new Breaker();
  #calls = 0;

  constructor(
    private readonly settings: WalletSettings,
    secret: string,
  ) {
    const { protocol, url, timeoutMs = DEFAULT_TIMEOUT_MS, concurrency = DEFAULT_CONCURRENCY } = settings;
    this.#protocol = PROTOCOLS[protocol];
    this.totalsFreeRounds = this.#protocol.totalsFreeRounds;
    this.#sign = this.#protocol.signerOf(secret);
    this.#endpoint = new Endpoint(url, { timeoutMs, maxBytes: MAX_ANSWER_BYTES, connections: concurrency });
    this.#inTurn = pLimit(concurrency);
    this.#timeoutMs = timeoutMs;
  }

  decimalsOf(currency: string): number {
    return walletDecimals(this.settings, currency);
  }

  admit(): boolean {
    return this.#calls < MAX_TO_ADMIT && this.#breaker.admit();
  }

  send(request: Request): Promise<Outcome> {
    const ours = decimalsOf(request.amount);
    // Rounding here would make or lose money unseen. A win may be from before the brand's decimals were lowered.
    const kept = this.decimalsOf(request.currency);
    const amount = (request.kind === 'debit' ? [kept] : [kept, this.#protocol.decimals])
      .map((decimals) => withDecimals(request.amount, Math.min(ours, decimals)))
      .find((written) => withDecimals(written, ours) === request.amount);
    // A rollback names its debit, and sends no amount.
    if (amount === undefined && request.kind !== 'rollback') return Promise.resolve(UNSAYABLE);
    return this.#ask({ ...request, amount: amount ?? request.amount }, ours);
  }

  async balance(account: WalletAccount, decimals: number): Promise<Outcome> {
    const outcome = await this.#ask({ ...account, kind: 'balance' }, decimals);
    if (outcome.outcome !== 'confirmed' || outcome.walletBalance !== undefined) return outcome;
    return { outcome: 'unknown', cause: `its answer has no balance in ${account.currency}`, isFinal: true };
  }

  close(): Promise<void> {
    return this.#endpoint.close();
  }

  #ask(question: Question, decimals: number): Promise<Outcome> {
    const message = this.#protocol.write(question);
    if (!message) return Promise.resolve(UNSAYABLE);
    if (this.#calls >= (isAwaited(question) ? MAX_WITH_BETS : MAX_CALLS))
      return Promise.resolve(unsent(question, 'too many calls are waiting for it'));

    const mustWait = ++this.#calls > this.#inTurn.concurrency;
    return new Promise((resolve) => {
      let isGivenUp = false;
      const giveUp = () => {
        isGivenUp = true;
        resolve(unsent(question, `it was busy for ${this.#timeoutMs} ms`));
      };
      const timer = mustWait && isAwaited(question) ? setTimeout(giveUp, this.#timeoutMs) : undefined;
      void this.#inTurn(async () => {
        clearTimeout(timer);
        if (!isGivenUp) resolve(await this.#attempt(question, message, decimals));
        this.#calls--;
      });
    });
  }

  async #attempt(question: Question, { path, body }: Message, decimals: number): Promise<Outcome> {
    const bytes = Buffer.from(body);
    let signature: string;
    try {
      signature = await this.#sign(bytes);
    } catch {
      return unsent(question, "the call could not be signed with the brand's key");
    }

    this.#breaker.started();
    const headers = { 'content-type': 'application/json', [this.#protocol.signatureHeader]: signature };
    const posted = await this.#endpoint.post(path, headers, bytes);
    if ('failure' in posted) {
      this.#breaker.ended(false);
      return posted.wasSent ? { outcome: 'unknown', cause: posted.failure } : unsent(question, posted.failure);
    }

    const reading = this.#protocol.read(question, posted.status, parseExactly(posted.text));
    this.#breaker.ended(reading !== undefined && (reading.outcome !== 'unknown' || reading.isFinal === true));
    return reading ? outcomeOf(reading, decimals) : { outcome: 'unknown', cause: describeStranger(posted.status) };
  }
}

function describeStranger(status: number): string {
  if (status >= 300 && status < 400) return `it answered with a redirect (HTTP ${status}), which is not followed`;
  return status === 200 ? 'it answered HTTP 200 with a body that is not of its protocol' : `it answered HTTP ${status}`;
}

/** For `hub88`, the secret is our private key in PEM. It throws if that or the URL cannot be used. */
export function openLink(settings: WalletSettings, secret: string): WalletLink {
  return new HttpLink(settings, secret);
}
