import {
  type ActiveSeeds,
  brandOf,
  type GameAction,
  type ProblemDocument,
  type Rotation,
  type Round,
  type TableSnapshot,
  type TransferReceipt,
} from '@croupier/contracts';
import { isDeepStrictEqual } from 'node:util';
import type { Chance } from '../chance.js';
import type { Diary } from '../check/diary.js';
import { type Answer, type Casino, isFinal, type Request, untilAnswered } from './casino.js';

export const CURRENCY = 'USD';
/** The defaults, but for a least stake that lets players make the small bets whose rounding is carried. */
export const CROUPIER_CURRENCIES = JSON.stringify({
  [CURRENCY]: { decimals: 6, minStake: '0.000001', maxStake: '10000', maxPayout: '1000000' },
});
const STAKES = ['1', '0.000049', '0.000099'];
export const FUNDS = '100000';

/** It has its own wallet, which keeps only cents. So most of its wins leave a part of one with us. */
export const BRAND = 'casino';
const STAKES_IN_CENTS = ['1', '0.03', '0.07'];

export const hasOwnWallet = (key: string) => brandOf(key) === BRAND;

const WALLET_UNAVAILABLE = 424;
const POLL_MS = 400;
/** Far longer than any round of a table. */
const MAX_POLLS = 2_000;

export const DICE = { game: 'dice', params: { target: '50.50', condition: 'above' } };
const ONE_STEP = [
  DICE,
  { game: 'limbo', params: { target: '2' } },
  { game: 'plinko', params: { rows: 8, risk: 'low' } },
];
/** About one round in 84 of the first has free spins, and so asks for more bytes. */
const SLOTS = [{ game: 'hanabi' }, { game: 'scarab-spin', params: { lines: 20 } }];

export type Turn = 'oneStep' | 'slot' | 'mines' | 'blackjack' | 'crash' | 'rotate' | 'transfer' | 'abandon';

/** A client that does all that a client may: it retries, repeats and races itself, and writes down every answer. */
export class Player {
  #keys = 0;

  constructor(
    readonly id: string,
    private readonly casino: Casino,
    private readonly diary: Diary,
    private readonly chance: Chance,
  ) {}

  sitDown(): Promise<void> {
    if (!hasOwnWallet(this.id)) return this.#transfer('deposits', FUNDS);
    this.diary.paidIn.set(this.id, BigInt(FUNDS) * 1_000_000n);
    return Promise.resolve();
  }

  async take(turn: Turn): Promise<void> {
    const { chance } = this;
    switch (turn) {
      case 'oneStep':
      case 'slot':
        return void (await this.#bet(chance.pick<object>(turn === 'slot' ? SLOTS : ONE_STEP)));
      case 'mines':
        return this.#playOut(await this.#bet({ game: 'mines', params: { mines: 3 } }));
      case 'blackjack':
        return this.#playOut(await this.#bet({ game: 'blackjack' }));
      case 'crash':
        return this.#playCrash();
      case 'rotate':
        return void (await this.#rotate());
      case 'transfer':
        if (hasOwnWallet(this.id)) return;
        // One withdrawal in three is for more than there is.
        return chance.oneIn(2)
          ? this.#transfer('deposits', '7')
          : this.#transfer('withdrawals', chance.pick(['3', '5', '999999']));
      case 'abandon':
        return this.#abandon();
    }
  }

  async #bet(bet: object): Promise<Round | undefined> {
    const answer = await this.#ask<Round>(this.#request(bet));
    if (answer.status === WALLET_UNAVAILABLE) await this.casino.wait(5 * POLL_MS);
    return this.#keep(answer, [201], [409]);
  }

  #request(bet: object): Request {
    return {
      playerId: this.id,
      path: 'rounds',
      body: {
        amount: (hasOwnWallet(this.id) ? STAKES_IN_CENTS : STAKES)[this.#keys % STAKES.length],
        currency: CURRENCY,
        ...bet,
      },
      key: this.#newKey(),
    };
  }

  /** It asks once and goes, so only the server can finish what a fault interrupts. */
  async #abandon(): Promise<void> {
    const answer = await this.casino.send(this.#request(DICE));
    if (isFinal(answer)) this.#keep(answer as Answer<Round>, [201], []);
    else this.diary.abandoned(this.id);
  }

  async #playOut(opened: Round | undefined): Promise<void> {
    for (let round = opened; round && round.payout === null;) {
      if (
        round.status === 'open' &&
        this.chance.oneIn(4) &&
        (await this.#rotate())?.serverSeedHash === round.serverSeedHash
      ) {
        this.diary.fault('early reveal', `the seed of the open round ${round.id} was revealed to its player`);
      }
      // Now and then two moves race for the step.
      const { id, actions } = round;
      const moves =
        actions.length === 0 ? [] : [this.#choose(round), ...(this.chance.oneIn(3) ? [this.chance.pick(actions)] : [])];
      const answers = await Promise.all(moves.map((move) => this.#act(id, move)));
      round = answers.find(Boolean) ?? (await this.#read(id));
    }
  }

  #choose({ actions, step }: Round): GameAction {
    const wanted = actions.find(
      ({ type }) => type === 'double' || type === 'split' || (type === 'cashout' && step > 1),
    );
    return wanted ?? this.chance.pick(actions);
  }

  async #playCrash(): Promise<void> {
    const table = await untilAnswered<TableSnapshot>(this.casino, { path: 'tables/crash' });
    // Some bets are meant to be late.
    if (table.body.phase !== 'betting' && !this.chance.oneIn(10)) return this.casino.wait(POLL_MS);
    let round = await this.#bet({ game: 'crash', params: this.chance.oneIn(2) ? { target: '1.30' } : {} });
    for (let polls = 0; round && round.payout === null; polls++) {
      if (polls === MAX_POLLS) return this.diary.fault('stuck round', `the bet ${round.id} never ended`);
      const [cashOut] = round.actions;
      round = (cashOut && this.chance.oneIn(3) && (await this.#act(round.id, cashOut))) || (await this.#read(round.id));
    }
  }

  async #act(roundId: string, move: GameAction): Promise<Round | undefined> {
    return this.#keep(
      await this.#ask<Round>({ playerId: this.id, path: `rounds/${roundId}/actions`, body: move }),
      [200],
      [409],
    );
  }

  async #read(roundId: string): Promise<Round | undefined> {
    await this.casino.wait(POLL_MS);
    return this.#keep(
      await untilAnswered<Round>(this.casino, { playerId: this.id, path: `rounds/${roundId}` }),
      [200],
      [],
    );
  }

  async #rotate(): Promise<Rotation['revealed'] | undefined> {
    const { body: seeds } = await untilAnswered<ActiveSeeds>(this.casino, { playerId: this.id, path: 'seeds' });
    const body = { clientSeed: this.#newKey(), nextServerSeedHash: seeds.nextServerSeedHash };
    const answer = await untilAnswered<Rotation>(this.casino, { playerId: this.id, path: 'seeds/rotations', body });
    if (!this.#isGranted(answer, [201], [409])) return undefined;
    this.diary.revealed(answer.body.revealed);
    return answer.body.revealed;
  }

  async #transfer(route: 'deposits' | 'withdrawals', amount: string): Promise<void> {
    const key = this.#newKey();
    const answer = await this.#ask<TransferReceipt>({
      path: `players/${this.id}/${route}`,
      body: { amount, currency: CURRENCY },
      key,
    });
    if (this.#isGranted(answer, [201], [402]))
      this.diary.transferred(this.id, key, route === 'deposits' ? 1n : -1n, answer.body);
    else this.diary.refusedTransfer(this.id, key);
  }

  /** One request in twenty is sent twice at once, and both must get the same answer. */
  async #ask<Body>(request: Request): Promise<Answer<Body>> {
    const twice = this.chance.oneIn(20);
    const [answer, again = answer] = await Promise.all([
      untilAnswered<Body>(this.casino, request),
      twice ? untilAnswered<Body>(this.casino, request) : undefined,
    ]);
    // A refusal's words may say where the round stood when it was asked.
    const isSame =
      answer.status === again.status &&
      (answer.status >= 400 || isDeepStrictEqual(this.#lasting(answer), this.#lasting(again)));
    if (!isSame)
      this.diary.fault('false answer', `a repeat was answered otherwise: ${JSON.stringify([request, answer, again])}`);
    return answer.status <= again.status ? answer : again;
  }

  /** Until a wallet has taken a win, the balance that a round shows is only what that wallet should come to. */
  #lasting({ body }: Answer): unknown {
    return hasOwnWallet(this.id) ? { ...Object(body), balance: undefined } : body;
  }

  #keep(answer: Answer<Round>, granted: number[], refused: number[]): Round | undefined {
    if (!this.#isGranted(answer, granted, refused)) return undefined;
    this.diary.shown(answer.body);
    return answer.body;
  }

  #isGranted({ status, body }: Answer, granted: number[], refused: number[]): boolean {
    if (granted.includes(status)) return true;
    if (!refused.includes(status) && !(status === WALLET_UNAVAILABLE && hasOwnWallet(this.id)))
      this.diary.fault('false answer', `${this.id} was refused: ${(body as ProblemDocument).detail}`);
    return false;
  }

  #newKey(): string {
    return `key ${this.#keys++}`;
  }
}
