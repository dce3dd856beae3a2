import { isProblem, type NewBet, type PlayerClient } from '@croupier/client';
import type { GameAction, Round } from '@croupier/contracts';
import { batch, signal } from '@preact/signals';
import { dequal } from 'dequal';
import type { GameUi } from '../games/game-ui.js';
import { sceneOf } from '../games/scene.js';
import { endIfSignedOut } from '../session/session.js';
import { catchUp, makeMove, placeBet, release } from '../session/till.js';
import { sounds } from '../sound/sounds.js';
import { isWin } from './outcome.js';
import { Playback } from './playback.js';

export const MAX_RECENT = 10;
const MAX_OVERLAPPING = 12;

export const CASH_OUT = { type: 'cashout' };

export function offersOf(round: Round | undefined): GameAction[] {
  const withoutStep = (offer: GameAction) => Object.entries(offer).filter(([name]) => name !== 'step');
  return round?.actions.map((offer) => Object.fromEntries(withoutStep(offer)) as GameAction) ?? [];
}

/** A player's place at one game: it sends bets and moves, and has the board play out each answer in turn. */
export class Seat {
  /** The server's last answer. */
  readonly latest = signal<Round | undefined>(undefined);
  /** The last answer that the board has played out. Everything but the board shows this one. */
  readonly seen = signal<Round | undefined>(undefined);
  readonly playing = signal<{ round: Round; playback: Playback }[]>([]);
  readonly waiting = signal<GameAction[]>([]);
  readonly isBetting = signal(false);
  readonly error = signal<unknown>(undefined);
  readonly recent = signal<Round[]>([]);
  #hasLeft = false;

  constructor(
    private readonly client: PlayerClient,
    private readonly ui: GameUi,
    history: Round[],
  ) {
    this.latest.value = this.seen.value = history.find(({ status }) => status === 'open');
    this.recent.value = history.filter(({ payout }) => payout !== null);
  }

  /** A player has one open round a game, so if there is one it is the newest. */
  static async take(client: PlayerClient, game: string, ui: GameUi): Promise<Seat> {
    return new Seat(client, ui, (await client.rounds({ game, limit: MAX_RECENT })).items);
  }

  get isBusy(): boolean {
    return this.isBetting.value || this.waiting.value.length > 0 || this.playing.value.length > 0;
  }

  get isInRound(): boolean {
    return this.seen.value?.status === 'open';
  }

  get canBet(): boolean {
    if (this.ui.overlaps) return !this.isBetting.value && this.playing.value.length < MAX_OVERLAPPING;
    return !this.isBusy && !this.isInRound;
  }

  async bet(bet: NewBet): Promise<void> {
    if (!this.canBet) return;
    this.clear();
    this.isBetting.value = true;
    sounds.bet();
    const round = await placeBet(this.client, bet).catch((error: unknown) => this.#refused(error, bet.game));
    batch(() => {
      this.isBetting.value = false;
      if (round) void this.#play(round);
    });
  }

  /** A cash-out is taken at any time: it cuts the animation short, and follows the moves already chosen. */
  act(action: GameAction): void {
    const { value: waiting } = this.waiting;
    const isCashOut = dequal(action, CASH_OUT);
    if (waiting.some((other) => dequal(other, action) || dequal(other, CASH_OUT))) return;
    if (this.isBusy && !isCashOut && !this.ui.queuesMoves) return;
    if (isCashOut) this.skip();
    this.error.value = undefined;
    this.waiting.value = [...waiting, action];
    if (waiting.length === 0) void this.#sendMoves();
  }

  skip(): void {
    for (const { playback } of this.playing.value) playback.skip();
  }

  /** Takes an ended round off the board. */
  clear(): void {
    this.error.value = undefined;
    if (!this.isBusy && !this.isInRound) this.latest.value = this.seen.value = undefined;
  }

  /** With no board to wait for, payouts are shown as soon as they are known. */
  leave(): void {
    this.#hasLeft = true;
    this.skip();
  }

  async #sendMoves(): Promise<void> {
    for (let [action] = this.waiting.value; action; [action] = this.waiting.value) {
      const before = this.latest.value;
      // A move that was chosen ahead is dropped if the one before it ended the round.
      const isLegal = before && offersOf(before).some((offer) => dequal(offer, action));
      const round = isLegal ? await this.#send(before, action) : undefined;
      batch(() => {
        this.waiting.value = this.waiting.value.slice(1);
        if (round) void this.#play(round);
      });
    }
  }

  async #send(before: Round, action: GameAction): Promise<Round | undefined> {
    try {
      return await makeMove(this.client, before, action);
    } catch (error) {
      this.#report(error);
      // A refused move can use up its step, and another tab may have played on.
      return catchUp(this.client, before.id).catch(() => undefined);
    }
  }

  async #refused(error: unknown, game: string): Promise<Round | undefined> {
    this.#report(error);
    if (!isProblem(error, 'round_open')) return undefined;
    const open = await this.client.rounds({ game, status: 'open' }).catch(() => undefined);
    return open?.items[0];
  }

  #report(error: unknown): void {
    this.error.value = error;
    endIfSignedOut(error);
  }

  async #play(round: Round): Promise<void> {
    const scene = sceneOf(round);
    const isStill = !scene || this.#hasLeft || dequal(scene.moves.at(-1), CASH_OUT) || this.#isUnmoved(round);
    const playback = new Playback(isStill ? 0 : this.ui.durationMs(scene));
    if (!this.ui.overlaps) this.skip();
    this.latest.value = round;
    this.playing.value = [...this.playing.value, { round, playback }];
    await playback.ended;
    batch(() => {
      this.playing.value = this.playing.value.filter((other) => other.playback !== playback);
      this.seen.value = round;
      if (round.payout === null) return;
      release(round);
      this.recent.value = [round, ...this.recent.value].slice(0, MAX_RECENT);
      if (!this.#hasLeft) (isWin(round) ? sounds.win : sounds.loss)();
    });
  }

  #isUnmoved({ id, state }: Round): boolean {
    return id === this.latest.value?.id && dequal(state, this.latest.value.state);
  }
}
