import { playerWithKey, type Session } from '@croupier/contracts';
import { Agent, request as httpRequest } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Answer, type Casino, type Request, untilAnswered } from '../play/casino.js';
import { CURRENCY } from '../play/player.js';

/** A little more than the gateway's own wait, so that it is only a frozen gateway that is given up on. */
const PATIENCE_MS = 12_000;
const NO_ANSWER: Answer = { status: 0, body: undefined };

/** Takes the gateways in turn, as a load balancer with no health checks would. */
export class HttpCasino implements Casino {
  /** How often each status came. */
  readonly statuses: Partial<Record<number, number>> = {};
  readonly #agent = new Agent({ keepAlive: true, noDelay: true, maxFreeSockets: 4_096 });
  readonly #tokens = new Map<string, string>();
  #sent = 0;

  constructor(
    private readonly urls: () => string[],
    private readonly operatorKey: string,
  ) {}

  /** Elsewhere, too, a player is named by its key. */
  async signIn(key: string): Promise<void> {
    const { brand, playerId } = playerWithKey(key);
    const { body } = await untilAnswered<Session>(this, {
      path: `sessions?brand=${brand}`,
      body: { playerId, currency: CURRENCY },
    });
    this.#tokens.set(key, body.token);
  }

  async send(request: Request): Promise<Answer> {
    const answer = await this.#exchange(request);
    this.statuses[answer.status] = (this.statuses[answer.status] ?? 0) + 1;
    return answer;
  }

  wait(ms: number): Promise<void> {
    return sleep(ms);
  }

  cutConnections(): void {
    this.#agent.destroy();
  }

  #exchange({ playerId, path, body, key }: Request): Promise<Answer> {
    const urls = this.urls();
    const headers = {
      authorization: `Bearer ${playerId === undefined ? this.operatorKey : this.#tokens.get(playerId)}`,
      ...(body && { 'content-type': 'application/json' }),
      ...(key !== undefined && { 'idempotency-key': key }),
    };
    const options = { method: body ? 'POST' : 'GET', headers, agent: this.#agent, timeout: PATIENCE_MS };
    return new Promise((resolve) => {
      const sent = httpRequest(`${urls[this.#sent++ % urls.length]}/v1/${path}`, options, (response) => {
        let text = '';
        response.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
        response.on('end', () => resolve({ status: response.statusCode ?? 0, body: JSON.parse(text) }));
        response.on('error', () => resolve(NO_ANSWER));
      });
      sent.on('timeout', () => sent.destroy()).on('error', () => resolve(NO_ANSWER));
      sent.end(body && JSON.stringify(body));
    });
  }
}
