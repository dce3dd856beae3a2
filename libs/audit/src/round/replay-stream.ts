import type { RoundEvent } from '@croupier/contracts';
import { hexToBytes } from '@croupier/fairness';
import { approximate } from '@croupier/games';
import {
  decide,
  evolve,
  newRound,
  type RoundCommand,
  type RoundFact,
  type RoundState,
  type StartedRound,
} from '@croupier/rounds';
import { differences } from '../differences.js';
import type { Seen } from '../findings.js';

export interface StreamFault {
  readonly message: string;
  readonly at: string;
}

export interface PlayedRound {
  readonly round: StartedRound;
  /** What the moves on a ladder put at risk, per unit of the opening stake. */
  readonly risk: { variance: number; largestAtStake: number };
}

/** The first difference between a round's stream and its replay. */
export function replayStream(stream: readonly Seen<RoundEvent>[], bytes: string): StreamFault | undefined {
  const played = playStream(stream, bytes);
  return 'round' in played ? undefined : played;
}

/**
 * Plays a round again with the live decider, from the bytes, moves and times in its own stream, and compares each
 * recorded event with the one decided.
 */
export function playStream(stream: readonly Seen<RoundEvent>[], bytes: string): PlayedRound | StreamFault {
  const risk = { variance: 0, largestAtStake: 0 };
  let round: RoundState = newRound(hexToBytes(bytes));
  let due: RoundFact[] = [];
  for (const { event, at } of stream) {
    // Replay has all the bytes from the start, so it never waits for more.
    if (event.type === 'croupier.bytes.received.v1') continue;
    try {
      if (due.length === 0) {
        const decision = decide(round, commandBehind(event, round));
        if ('problem' in decision) return { at, message: `the rules refuse this move: ${decision.problem.detail}` };
        due = decision.facts;
      }
      const fact = due.shift();
      if (fact?.type !== event.type) {
        return { at, message: `${event.type} is recorded where the rules give ${fact?.type ?? 'nothing'}` };
      }
      const different = differences(event.data, fact.data);
      if (different !== undefined) return { at, message: `the rules give another result: ${different}` };
      if (fact.type === 'croupier.action.taken.v1' && round.phase === 'started' && round.game.moveVariance) {
        risk.variance += round.game.moveVariance(round.table?.state, fact.data.action);
        risk.largestAtStake = Math.max(risk.largestAtStake, approximate(round.game.value(round.table?.state)));
      }
      round = evolve(round, event);
    } catch (error) {
      return { at, message: `the round cannot be played: ${error instanceof Error ? error.message : String(error)}` };
    }
  }
  return round.phase === 'new' ? { at: stream[0]?.at ?? '', message: 'the round does not start' } : { round, risk };
}

/** An ending that no move explains can only be an expiry. */
function commandBehind({ type, data, time: at }: RoundEvent, round: RoundState): RoundCommand {
  if (type === 'croupier.round.started.v1') return { type: 'start', terms: data, at };
  if (type === 'croupier.round.interrupted.v1') return { type: 'interrupt', ...data, at };
  const step = round.phase === 'new' ? 0 : round.steps.length;
  if (round.phase === 'started' && round.request) {
    return { type: 'fund', step, problem: 'problem' in data ? data.problem : undefined, at };
  }
  if (type === 'croupier.stake.requested.v1' || (type === 'croupier.action.taken.v1' && data.by === 'player')) {
    return { type: 'act', step: data.step, action: data.action, at };
  }
  return { type: 'expire', step, at };
}
