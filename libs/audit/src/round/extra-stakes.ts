import type { RoundEvent, StakeAnswer } from '@croupier/contracts';
import type { Finding, Seen } from '../findings.js';

/** Each request for more stake in an ended round has the wallet's answer that the round went on by, and no other. */
export function* extraStakeFaults(
  stream: readonly Seen<RoundEvent>[],
  answers: readonly Seen<StakeAnswer>[],
  owner: { playerId: string; currency: string },
): Generator<Finding> {
  const unmatched = new Set(answers);
  for (const [i, { event: request, at }] of stream.entries()) {
    if (request.type !== 'croupier.stake.requested.v1') continue;
    const { step, amount } = request.data;
    const refused = stream[i + 1]?.event.type === 'croupier.action.refused.v1';
    const answer = answers.find(
      ({ event: { type, subject, data } }) =>
        type === (refused ? 'croupier.stake.refused.v1' : 'croupier.stake.added.v1') &&
        subject === owner.playerId &&
        data.currency === owner.currency &&
        data.step === step &&
        data.amount === amount,
    );
    if (answer) unmatched.delete(answer);
    else {
      const message = `the wallet did not ${refused ? 'refuse' : 'take'} the ${amount} that step ${step} went on by`;
      yield { code: 'settlement_mismatch', at, message };
    }
  }
  for (const { event, at } of unmatched) {
    yield {
      code: 'settlement_mismatch',
      at,
      message: `the round has no such request for stake at step ${event.data.step}`,
    };
  }
}
