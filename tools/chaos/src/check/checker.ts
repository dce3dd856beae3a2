import type { Balance, LogEvent } from '@croupier/contracts';
import { unitsOf } from '@croupier/money';
import type { ConsumerBooks } from './books.js';
import { addTo, type Breach, type Diary } from './diary.js';
import { statementOfEvent } from './statements.js';

interface RoundCounts {
  playerId?: string;
  stakes: number;
  nonces: number;
  endings: number;
  settlements: number;
  /** It was signed for another nonce, so its player was told of a refusal, and of no round. */
  wasRefused?: true;
  pair?: Pair;
  endedAt?: string;
}

interface Pair {
  readonly nonces: number[];
  revealedAt?: string;
}

/**
 * Holds every event, with each stream in its order, against what the clients were told. It shares no code with the services or with
 * replay, which has its own say.
 */
export class Checker {
  /** How often each type of event came, to show what a run has covered. */
  readonly seen: Partial<Record<string, number>> = {};
  readonly #unproved: Set<string>;
  readonly #rounds = new Map<string, RoundCounts>();
  readonly #pairs = new Map<string, Pair>();
  readonly #steps = new Set<string>();
  readonly #won = new Map<string, bigint>();
  /** By table round: the highest multiplier that its events have shown so far. */
  readonly #climbed = new Map<string, number>();
  readonly #breaches: Breach[] = [];

  constructor(private readonly diary: Diary) {
    this.#unproved = new Set(diary.statements);
  }

  get rounds(): number {
    return this.#rounds.size;
  }

  add(event: LogEvent): void {
    const { type, subject, time, data } = event;
    this.seen[type] = (this.seen[type] ?? 0) + 1;
    this.#unproved.delete(statementOfEvent(event) ?? '');
    if (type === 'croupier.climb.marked.v1') this.#climbed.set(subject, Number(data.multiplier));
    if (type === 'croupier.seat.ended.v1') this.#checkCashOut(subject, data);
    const round = () => this.#round(('roundId' in data && data.roundId) || subject);
    switch (type) {
      case 'croupier.bet.accepted.v1':
        round().playerId = subject;
        return void round().stakes++;
      case 'croupier.nonce.drawn.v1':
        (round().pair = this.#pair(data.serverSeedHash)).nonces.push(data.nonce);
        return void round().nonces++;
      case 'croupier.nonce.refused.v1':
        round().wasRefused = true;
        return void (round().nonces++, round().endings++);
      case 'croupier.action.taken.v1':
      case 'croupier.action.refused.v1':
        return this.#useStep(`${subject} step ${data.step}`);
      case 'croupier.round.ended.v1':
      case 'croupier.seat.ended.v1':
      case 'croupier.seat.refused.v1':
        round().endedAt = time;
        return void round().endings++;
      case 'croupier.rounding.credited.v1':
        return addTo(this.#won, subject, unitsOf(data.amount));
      case 'croupier.round.settled.v1':
        addTo(this.#won, subject, unitsOf(data.payout) - unitsOf(data.stake));
        return void round().settlements++;
      case 'croupier.seed.revealed.v1':
        return void (this.#pair(data.serverSeedHash).revealedAt = time);
      default:
    }
  }

  /** `balances` are each player's once all play has ended: the server's, with what a brand's own wallet has. */
  finish(balances: ReadonlyMap<string, Balance | undefined>, books: ConsumerBooks): Breach[] {
    const untrue = [...this.#unproved].map((said): Breach => ({
      kind: 'false answer',
      detail: `the log lacks: ${said}`,
    }));
    return [
      ...[...this.diary.breaches, ...this.#breaches, ...untrue],
      ...[...this.#roundBreaches(), ...this.#nonceBreaches(), ...this.#moneyBreaches(balances, books)],
    ];
  }

  *#roundBreaches(): Generator<Breach> {
    const unasked = new Map<string, bigint>();
    for (const [id, { playerId = '', stakes, nonces, endings, settlements, wasRefused, pair, endedAt }] of this
      .#rounds) {
      const detail = `${id} has ${stakes} stakes, ${nonces} nonces, ${endings} endings and ${settlements} settlements`;
      if (stakes !== 1 || Math.max(nonces, endings, settlements) > 1) yield { kind: 'not once', detail };
      else if (endings === 0 || settlements === 0) yield { kind: 'stuck round', detail };
      if (pair?.revealedAt !== undefined && pair.revealedAt < (endedAt ?? 'never')) {
        yield {
          kind: 'early reveal',
          detail: `the seed of ${id} was revealed at ${pair.revealedAt}, before it had ended`,
        };
      }
      if (!this.diary.roundIds.has(id) && !wasRefused) addTo(unasked, playerId, 1n);
    }
    for (const [playerId, count] of unasked) {
      if (count <= (this.diary.abandonedBets.get(playerId) ?? 0n)) continue;
      yield {
        kind: 'unasked stake',
        detail: `${playerId} has ${count} rounds that it was not told of, more than it gave up on`,
      };
    }
  }

  *#nonceBreaches(): Generator<Breach> {
    for (const [hash, { nonces }] of this.#pairs) {
      const gap = nonces.sort((a, b) => a - b).findIndex((nonce, i) => nonce !== i);
      if (gap >= 0)
        yield { kind: 'nonce gap', detail: `the pair ${hash} has nonce ${nonces[gap]} in the place of ${gap}` };
    }
  }

  *#moneyBreaches(balances: ReadonlyMap<string, Balance | undefined>, books: ConsumerBooks): Generator<Breach> {
    for (const [playerId, paidIn] of this.diary.paidIn) {
      const { available = '0', inPlay = '0' } = balances.get(playerId) ?? {};
      const [won, booked] = [this.#won.get(playerId) ?? 0n, books.wonBy(playerId)];
      if (unitsOf(available) !== paidIn + won || unitsOf(inPlay) !== 0n) {
        yield {
          kind: 'money',
          detail: `${playerId} has ${available} and ${inPlay} in play, and is due ${paidIn + won} units`,
        };
      }
      if (booked !== won)
        yield { kind: 'consumer', detail: `${playerId} won ${won} units, and the books say ${booked}` };
    }
    const settlements = this.seen['croupier.round.settled.v1'] ?? 0;
    if (books.booked !== settlements || books.gaps > 0) {
      yield {
        kind: 'consumer',
        detail: `the books have ${books.booked} of ${settlements} settlements, and met ${books.gaps} gaps`,
      };
    }
  }

  /** Whoever cashes a bet out, a player or an outage, it gets what was reached. */
  #checkCashOut(
    subject: string,
    { roundId, by, reason, multiplier }: Extract<LogEvent, { type: 'croupier.seat.ended.v1' }>['data'],
  ): void {
    const climbed = this.#climbed.get(subject) ?? 1;
    if ((by !== 'player' && reason !== 'outage') || Number(multiplier) >= climbed) return;
    this.#breaches.push({
      kind: 'short cash-out',
      detail: `${roundId} was paid ${multiplier}, after ${subject} had reached ${climbed}`,
    });
  }

  #useStep(step: string): void {
    if (this.#steps.has(step)) this.#breaches.push({ kind: 'not once', detail: `${step} was taken twice` });
    this.#steps.add(step);
  }

  #round(id: string): RoundCounts {
    const round = this.#rounds.get(id) ?? { stakes: 0, nonces: 0, endings: 0, settlements: 0 };
    this.#rounds.set(id, round);
    return round;
  }

  #pair(hash: string): Pair {
    const pair = this.#pairs.get(hash) ?? { nonces: [] };
    this.#pairs.set(hash, pair);
    return pair;
  }
}
