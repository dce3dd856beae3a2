import { type BetRefused, roundSeedOn } from '@croupier/contracts';
import { type Action, currentGames, type Expectation, rulesOf, sharedGames } from '@croupier/games';
import type { Finding } from '../findings.js';
import type { PairHistory, PlayerState } from '../player/state.js';
import type { RoundRecord } from '../round/record.js';
import type { PlayedRound } from '../round/replay-stream.js';
import { betOnHigh, betOnLow, logsOf, type TrialWithVariance } from './martingale.js';
import { addToPool, addTrial, type BiasTotals, judge } from './tests.js';
import { trialOf, type Unplayed } from './unplayed.js';

/** Of JSON, for each pair: about 150 refused dice bets. Later draws of that pair go untested. */
const MAX_UNPLAYED_CHARACTERS = 32 * 1024;
const MAX_HABIT_MOVES = 5;
/** Far more than the wallet's clock and seed-service's differ by. */
const CLOCK_MARGIN_MS = 10_000;

/**
 * A player can learn what an unplayed draw held, and then choose whether to have its seed revealed. So in the pool
 * it counts as a loss until it is revealed, and holding a reveal back can only lower the evidence.
 */
const AS_LOST = logsOf(betOnHigh({ result: 0, mean: 1 }));

/** One player's part in the tests for bias. */
export class PlayerBias {
  constructor(
    private readonly state: PlayerState,
    private readonly totals: BiasTotals,
  ) {}

  refused({ time, data }: BetRefused, isWalletsWord: boolean): void {
    const { active = '', pairs, rounds } = this.state;
    const pair = pairs[active];
    // The books check a want of funds exactly, unless those are in a brand's wallet. A bet at a table has no nonce.
    if ((data.problem.code === 'insufficient_funds' && !isWalletsWord) || sharedGames.has(data.game)) return;
    const terms = termsOfRefused(data);
    if (pair?.nonces === undefined || !terms) return void this.totals.refusals.untested++;
    // The log may have a refusal before the nonces of earlier bets, but never after the nonce of a later one.
    const nonce = pair.nonces + [...rounds.values()].filter(({ drawn }) => !drawn).length;
    // A refusal does not use up its nonce, so those that follow it there are no new trials.
    if (nonce <= (pair.refusedAt ?? -1)) return;
    pair.refusedAt = nonce;
    this.#keep(pair, { test: 'refusals', time, nonce, clientSeed: roundSeedOn(active, data.roundSeed), terms });
  }

  settled(played: PlayedRound, expected: Expectation, record: RoundRecord): void {
    for (const trial of trialsIn(played, expected)) {
      // A sure thing, such as a cash-out, is no trial.
      if (trial.variance > 0 && trial.mean > 0)
        addTrial(this.totals, (this.state.martingales ??= {}), 'return', betOnLow(trial));
    }
    if (played.round.game.moveVariance) this.#followLadder(played, record);
  }

  /** A player can keep a winning round open while losing ones are settled, so nothing is judged with a round in play. */
  judgeReturn(): Finding | undefined {
    const { rounds, martingales } = this.state;
    return martingales && rounds.size === 0 ? judge(this.totals, martingales, 'return') : undefined;
  }

  *revealed(pair: PairHistory): Generator<Finding> {
    const { revealed, unplayed, clientSeed, nonces = 0 } = pair;
    if (!revealed || !unplayed) return;
    pair.unplayed = undefined;
    for (const draw of unplayed.draws) {
      const sums = this.totals[draw.test];
      sums.awaitingReveal--;
      addToPool(sums, AS_LOST, -1);
      // The log may have a refusal before a reveal that came first, from a player who by then knew the seed.
      const wasSecret =
        draw.nonce < nonces || Date.parse(draw.time) + CLOCK_MARGIN_MS < Date.parse(revealed.time ?? '');
      const seed = draw.clientSeed ?? clientSeed;
      const trial = wasSecret && revealed.genuine && seed !== undefined && trialOf(draw, revealed.serverSeed, seed);
      if (!trial) {
        sums.untested++;
        continue;
      }
      const [factors, martingales] = [betOnHigh(trial), (this.state.martingales ??= {})];
      addToPool(sums, logsOf(factors));
      addTrial(this.totals, martingales, draw.test, factors);
      const finding = judge(this.totals, martingales, draw.test);
      if (finding) yield finding;
    }
  }

  #followLadder({ round: { game, terms, steps, ending }, value }: PlayedRound, { drawn, stream }: RoundRecord): void {
    const moves = steps.flatMap(({ action }) => (game.dealsNothing?.(action) ? [] : action));
    const pair = drawn && this.state.pairs[drawn.event.data.serverSeedHash];
    if (pair && ending?.reason === 'idle') {
      const isInterrupted = stream.some(({ event }) => event.type === 'croupier.round.interrupted.v1');
      const { params, rules, scheme, settings } = terms;
      const { nonce, clientSeed } = drawn.event.data;
      this.#keep(pair, {
        ...{ test: isInterrupted ? 'interruptions' : 'voids', time: drawn.event.time, nonce, clientSeed },
        terms: { game: game.id, params, rules, scheme, settings },
        climbed: moves.length > 0 ? { moves, value } : undefined,
      });
    }
    // A round that ended sooner than the one before, as a lost one does, says nothing of the later moves.
    const earlier = this.#habitAt(game.id) ?? [];
    this.state.habit = { game: game.id, moves: [...moves, ...earlier.slice(moves.length)].slice(0, MAX_HABIT_MOVES) };
  }

  #habitAt(game: string): Action[] | undefined {
    return this.state.habit?.game === game ? this.state.habit.moves : undefined;
  }

  #keep(pair: PairHistory, draw: Unplayed): void {
    const [sums, kept] = [this.totals[draw.test], { ...draw, habit: this.#habitAt(draw.terms.game) }];
    const unplayed = (pair.unplayed ??= { draws: [], characters: 0 });
    const characters = unplayed.characters + JSON.stringify(kept).length;
    if (characters > MAX_UNPLAYED_CHARACTERS) return void sums.untested++;
    unplayed.draws.push(kept);
    unplayed.characters = characters;
    sums.awaitingReveal++;
    addToPool(sums, AS_LOST);
  }
}

/** A refusal that lacks its terms is played on the game's defaults. Any terms that are fixed beforehand make a fair trial. */
function termsOfRefused(bet: BetRefused['data']): Unplayed['terms'] | undefined {
  const current = currentGames.get(bet.game);
  const { game, params, rules = current && rulesOf(current), scheme = 'standard', settings = current?.settings } = bet;
  return rules !== undefined && settings ? { game, params, rules, scheme, settings } : undefined;
}

/** A round is one trial, and on a ladder each move is. Where poor play loses more, a player could fake a low return. */
function trialsIn({ round, risk, value }: PlayedRound, expected: Expectation): TrialWithVariance[] {
  const { rtp, variance, capLoss, capGain, needsSkill } = expected;
  if (needsSkill) return [];
  if (!round.game.moveVariance) {
    // Where a slot's mean is only bounded, this takes its least, with the most that the result's square can have.
    const mean = rtp - capLoss;
    return [{ result: value, mean, variance: variance + ((rtp + capGain) ** 2 - mean ** 2) }];
  }
  // The house's edge is in the first move.
  return risk.moves.map(({ atStake, variance }, i) => ({
    result: risk.moves[i + 1]?.atStake ?? value,
    mean: i === 0 ? rtp : atStake,
    variance,
  }));
}
