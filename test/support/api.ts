import { unitsOf } from '@croupier/money';
import { randomUUID } from 'node:crypto';
import type { Contract } from './contract.js';
import { eventually } from './wait.js';

export const DICE = { game: 'dice', amount: '1', currency: 'USD', params: { target: '50.50', condition: 'above' } };
export const mines = (params, amount = '1') => ({ game: 'mines', amount, currency: 'USD', params });
export const usd = (whole) => BigInt(whole) * 1_000_000n;

/** An HTTP client that takes the gateways in turn, and keeps all that they answered. */
export class Api {
  urls: string[] = [];
  transcript: string[] = [];
  #calls = 0;

  constructor(
    public operatorKey,
    public contract: Contract,
  ) {}

  /** `fetch`, but it throws if the answer is not as the server's OpenAPI document says. */
  fetch = async (url, init: RequestInit = {}) => {
    const response = await fetch(url, init);
    const [type, text] = [response.headers.get('content-type') ?? '', await response.clone().text()];
    this.contract.checkAnswer(init.method ?? 'GET', url, { status: response.status, type, text });
    return response;
  };

  /** `body` is sent as it is if it is text or bytes. A header set to null is left out. */
  async call(path, { token = this.operatorKey, body = undefined, key = randomUUID() as string, headers = {} } = {}) {
    const all = {
      authorization: token && `Bearer ${token}`,
      ...(body !== undefined && { 'content-type': 'application/json', 'idempotency-key': key }),
      ...headers,
    };
    const response = await this.fetch(this.urls[this.#calls++ % this.urls.length] + path, {
      method: body === undefined ? 'GET' : 'POST',
      headers: Object.entries(all).filter(([, value]) => value !== null),
      body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const text = await response.text();
    this.transcript.push(`${JSON.stringify([...response.headers])} ${text}`);
    const type = response.headers.get('content-type') ?? '';
    return { status: response.status, type, text, body: /[/+]json/.test(type) ? JSON.parse(text) : undefined };
  }

  async player(funds = '100', id = `player-${randomUUID()}`) {
    const { body } = await this.call('/v1/sessions', { body: { playerId: id } });
    const player = new Player(this, id, body.token);
    if (funds) expect((await untilAnswered(() => player.deposit(funds, 'USD', 'first funds'))).status).toBe(201);
    return player;
  }

  /** The same gateways, with another key in the operator's place. */
  as(key) {
    const { urls, transcript } = this;
    return Object.assign(new Api(key, this.contract), { urls, transcript });
  }

  /** A new brand as it was answered, with an `api` that has its key. */
  async brand(fields = {}) {
    const request = {
      body: { id: `brand-${randomUUID().slice(0, 8)}`, name: 'A casino', ...fields },
      key: randomUUID(),
    };
    const { status, body } = await untilAnswered(() => this.call('/v1/brands', request));
    expect([status, body]).toMatchObject([201, { key: expect.any(String) }]);
    return { ...body, api: this.as(body.key) };
  }

  /** Spends a launch's code, as its page does. */
  redeem({ url }) {
    return this.call('/v1/launches/redemptions', { token: null, body: { code: new URL(url).hash.slice(1) } });
  }

  /** The player whom a call for a URL lets in, with what the page is told as `session`. */
  async launched(path, body = {}) {
    const launch = await this.call(`/v1/${path}`, { body });
    expect(launch).toMatchObject({ status: 201 });
    const { body: session } = await this.redeem(launch.body);
    return Object.assign(new Player(this, session.playerId, session.token), { session });
  }
}

/** What a client is told to do: send the same request again until it has a final answer. */
export function untilAnswered(send) {
  return eventually(async () => {
    const answer = await send();
    if (answer.status === 202 || answer.status === 503) throw new Error(`still ${answer.status}: ${answer.text}`);
    return answer;
  });
}

export class Player {
  constructor(
    public api: Api,
    public id,
    public token,
  ) {}

  get = (path) => this.api.call(`/v1/${path}`, { token: this.token });
  post = (path, body, key = undefined) => this.api.call(`/v1/${path}`, { token: this.token, body, key });
  bet = (bet: object = DICE, key = undefined) => this.post('rounds', bet, key);
  act = (round, action) => this.post(`rounds/${round.id}/actions`, { step: round.step, ...action });
  deposit = (amount, currency = 'USD', key = undefined) => this.#transfer('deposits', { amount, currency }, key);
  withdraw = (amount, currency = 'USD', key = undefined) => this.#transfer('withdrawals', { amount, currency }, key);

  async balance() {
    const { available, inPlay } = (await this.get('balances')).body.items.find(({ currency }) => currency === 'USD');
    return { available: unitsOf(available), inPlay: unitsOf(inPlay) };
  }

  async rotate(clientSeed: string = randomUUID()) {
    const { nextServerSeedHash } = (await this.get('seeds')).body;
    return this.post('seeds/rotations', { clientSeed, nextServerSeedHash });
  }

  /** An open Mines round with one safe tile found. No setting fixes a seed, so it plays until it has one. */
  async survivedOnce(params = { size: 8, mines: 1 }) {
    for (let tries = 0; tries < 50; tries++) {
      const opened = await this.bet(mines(params));
      const { body: round } = await this.act(opened.body, { type: 'reveal', tile: 0 });
      if (round.status === 'open') return round;
    }
    throw new Error('fifty mines in a row');
  }

  /** Plays an open round to its end. */
  async finish(round) {
    let current = round;
    while (current.status === 'open') current = (await this.act(current, current.actions.at(-1))).body;
    return current;
  }

  async history(filter = '') {
    const rounds = [];
    for (let after = ''; after !== null;) {
      const { body } = await this.get(`rounds?${filter}${after && `&after=${after}`}`);
      rounds.push(...body.items);
      after = body.next;
    }
    return rounds;
  }

  #transfer(route, body, key) {
    return this.api.call(`/v1/players/${encodeURIComponent(this.id)}/${route}`, { body, key });
  }
}

/** What the rounds have won or lost in all. */
export const net = (rounds) =>
  rounds.reduce((sum, { payout, totalStake }) => sum + unitsOf(payout) - unitsOf(totalStake), 0n);
