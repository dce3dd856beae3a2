import { freePort, LOOPBACK } from '@croupier/cluster';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse, show } from './amounts.js';
import { type BookOptions, Books, type Order, type Refusal, type Result } from './books.js';
import type { Answer, Body, Dialect } from './dialect.js';
import { FaultPlan, type Faults, type Mishap } from './faults.js';
import { hub88 } from './hub88.js';
import { softswiss } from './softswiss.js';

const BASE_PATH = '/wallet';
const DEFAULT_LATE_MS = 2_000;
const KEPT_CALLS = 10_000;

export interface CasinoOptions extends BookOptions {
  /** `softswiss` unless given. */
  readonly protocol?: 'softswiss' | 'hub88';
  /** Of the faults. */
  readonly seed?: string;
}

export interface SeenCall extends Omit<Order, 'amount'> {
  readonly amount?: string;
  readonly mishap?: Mishap;
}

/** A casino's wallet on loopback, which fails in the ways that it is told to. */
export class CasinoWallet {
  /** The `wallet` of `POST /v1/brands`. */
  readonly settings;
  readonly #books: Books;
  readonly #dialect: Dialect;
  readonly #plan: FaultPlan;
  readonly #server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => this.#read(request, response));
  readonly #late = new Map<NodeJS.Timeout, () => void>();
  readonly #counts: Partial<Record<'calls' | Mishap | Refusal, number>> = {};
  #calls: { order: Order; mishap?: Mishap }[] = [];
  #isClosed = false;

  static async start(options: CasinoOptions = {}): Promise<CasinoWallet> {
    const wallet = new CasinoWallet(options, await freePort());
    await wallet.resume();
    return wallet;
  }

  private constructor(
    { protocol = 'softswiss', seed = '1', ...options }: CasinoOptions,
    private readonly port: number,
  ) {
    this.#books = new Books(options);
    const { decimals } = this.#books;
    this.#dialect = protocol === 'hub88' ? hub88() : softswiss(decimals);
    this.#plan = new FaultPlan(seed);
    this.settings = { protocol, url: `http://${LOOPBACK}:${port}${BASE_PATH}`, decimals, ...this.#dialect.keys };
  }

  setBalance(playerId: string, currency: string, amount: string): void {
    this.#books.setBalance({ playerId, currency }, parse(amount));
  }

  /** With the wallet's decimals. */
  balanceOf(playerId: string, currency = 'USD'): string | undefined {
    const balance = this.#books.balanceOf({ playerId, currency });
    return balance === undefined ? undefined : show(balance, this.#books.decimals);
  }

  balances() {
    return this.#books.balances();
  }

  /** Each once, in the order that they were applied. */
  transactions() {
    return this.#books.transactions();
  }

  openRounds(): string[] {
    return this.#books.openRounds();
  }

  /** The latest well-formed calls, at least 10,000 of them, with their repeats. */
  calls(): SeenCall[] {
    return this.#calls.map(({ order: { amount, ...order }, mishap }) => ({
      ...order,
      ...(amount !== undefined && { amount: show(amount, this.#books.decimals) }),
      mishap,
    }));
  }

  /** Of all calls, and of each mishap and refusal. */
  counts() {
    return { ...this.#counts };
  }

  /** SOFTSWISS's total of free spins names only its issue, so the wallet must know whose that is. */
  expectFreeSpins(issueId: string, playerId: string, currency = 'USD'): void {
    this.#books.issues.set(issueId, { playerId, currency });
  }

  /** Refuses this player's bets until it is called with no reason. */
  bar(playerId: string, reason?: 'limit-reached' | 'player-disabled' | 'token-expired'): void {
    if (reason) this.#books.barred.set(playerId, reason);
    else this.#books.barred.delete(playerId);
  }

  /** Replaces them all, and forgets those of `failNext`, so `{}` mends the wallet. */
  setFaults(faults: Faults): void {
    this.#plan.faults = faults;
    this.#plan.next.length = 0;
  }

  failNext(mishap: Mishap, kind?: Order['kind'], times = 1): void {
    for (let i = 0; i < times; i++) this.#plan.next.push({ mishap, kind });
  }

  /** Whatever is late happens now. */
  release(): void {
    for (const act of [...this.#late.values()]) act();
  }

  /** The headers of a call from the casino to its provider. */
  headersFor(body: string): Record<string, string> {
    return { 'content-type': 'application/json', [this.#dialect.header]: this.#dialect.sign(Buffer.from(body)) };
  }

  /** Drops every connection and stops listening. The books are kept, and what is to be applied late still is. */
  async halt(): Promise<void> {
    const closed = new Promise((done) => this.#server.close(done));
    this.#server.closeAllConnections();
    await closed;
  }

  async resume(): Promise<void> {
    if (this.#isClosed || this.#server.listening) return;
    await once(this.#server.listen({ port: this.port, host: LOOPBACK, backlog: 4_096 }), 'listening');
  }

  async restart(downMs: number): Promise<void> {
    await this.halt();
    await sleep(downMs);
    await this.resume();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const timer of this.#late.keys()) clearTimeout(timer);
    await this.halt();
  }

  #read(request: IncomingMessage, response: ServerResponse): void {
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => this.#take(request, Buffer.concat(chunks), response));
  }

  #take({ url = '', headers }: IncomingMessage, bytes: Buffer, response: ServerResponse): void {
    this.#count('calls');
    if (!url.startsWith(`${BASE_PATH}/`)) return this.#send(response, { status: 404, text: '{}' });
    const dialect = this.#dialect;
    const refuse = (refusal: Refusal) => this.#send(response, this.#answer({ refusal }, {}));
    if (!dialect.isSigned(bytes, String(headers[dialect.header])) && !this.#books.has('takes-any-signature'))
      return refuse('bad-signature');

    let body: Body, order: Order;
    try {
      const text = bytes.toString();
      body = JSON.parse(text) as Body;
      order = dialect.orderIn(url.slice(BASE_PATH.length), body, text);
    } catch {
      return refuse('malformed');
    }

    const mishap = this.#plan.mishapFor(order);
    if (mishap) this.#count(mishap);
    if (this.#calls.push({ order, mishap }) > 2 * KEPT_CALLS) this.#calls = this.#calls.slice(-KEPT_CALLS);
    if (mishap === 'timeOut') return;
    if (mishap === 'failBefore') return this.#send(response, dialect.fault(body));
    if (mishap === 'applyLate') return this.#later(() => this.#send(response, this.#apply(order, body)));
    const answer = this.#apply(order, body);
    if (mishap === 'dropAfter') response.destroy();
    else if (mishap === 'answerLate') this.#later(() => this.#send(response, answer));
    else this.#send(response, mishap === 'failAfter' ? dialect.fault(body) : answer);
  }

  #apply(order: Order, body: Body): Answer {
    const isRefused = this.#plan.faults.refuseWins && (order.kind === 'win' || order.kind === 'free-spins');
    return this.#answer(isRefused ? { refusal: 'player-disabled' } : this.#books.apply(order), body, order);
  }

  #answer(result: Result, body: Body, order?: Order): Answer {
    if (result.refusal) this.#count(result.refusal);
    return this.#dialect.answer(result, body, order);
  }

  #send(response: ServerResponse, { status, text }: Answer): void {
    const headers = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) };
    const send = () => void response.writeHead(status, headers).end(text);
    const { delayMs } = this.#plan.faults;
    if (delayMs) setTimeout(send, delayMs);
    else send();
  }

  #later(act: () => void): void {
    const actOnce = () => {
      clearTimeout(timer);
      this.#late.delete(timer);
      act();
    };
    const timer = setTimeout(actOnce, this.#plan.faults.lateMs ?? DEFAULT_LATE_MS);
    this.#late.set(timer, actOnce);
  }

  #count(name: 'calls' | Mishap | Refusal): void {
    this.#counts[name] = (this.#counts[name] ?? 0) + 1;
  }
}
