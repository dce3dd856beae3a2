import type { RoundEnded } from '@croupier/contracts';
import { bytesToHex } from '@croupier/fairness';
import { display } from '@croupier/games';
import { decimalsOf, formatAmount, formatFraction, payoutOf, unitsOf } from '@croupier/money';
import Fraction from 'fraction.js';
import type { RoundFact, StartedRound, Table } from './round.js';

type Result = Pick<RoundEnded['data'], 'outcome' | 'reason' | 'capped'> & { multiplier: Fraction; payout: bigint };

/** A round is over when the rules offer no move, or when its prize has reached the win cap. */
export function endingOf(round: StartedRound, table: Table): RoundFact | undefined {
  const { game, terms, steps } = round;
  const multiplier = game.value(table.state);
  const prize = payoutOf(unitsOf(terms.amount), multiplier);
  const cap = unitsOf(terms.maxPayout);
  const playable = game.offers(table.state).length > 0;
  // Nothing has been won before the first move, even if the cap is no more than the stake.
  const capped = prize >= cap && (!playable || table.moves > 0);
  if (playable && !capped) return undefined;

  const reason = capped ? 'capped' : steps.at(-1)?.by === 'idle' ? 'idle' : 'completed';
  return ended(round, table, { outcome: 'settled', reason, multiplier, payout: capped ? cap : prize, capped });
}

export function voidAsIdle(round: StartedRound, table: Table, time: string): RoundFact {
  if (round.steps.length > 0) throw new Error('a round cannot be voided once its player has seen part of the draw');
  const refund = { multiplier: new Fraction(1), payout: round.totalStake, capped: false };
  return { ...ended(round, table, { outcome: 'void', reason: 'idle', ...refund }), time };
}

function ended(round: StartedRound, table: Table, { outcome, reason, multiplier, payout, capped }: Result): RoundFact {
  const data = {
    outcome,
    reason,
    bytes: bytesToHex(round.bytes.subarray(0, table.bytesUsed)),
    draw: table.draw,
    multiplier: display(multiplier),
    fraction: formatFraction(multiplier),
    payout: formatAmount(payout, decimalsOf(round.terms.amount)),
    capped,
  };
  return { type: 'croupier.round.ended.v1', data, time: round.updatedAt };
}
