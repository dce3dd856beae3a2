import { BetStatement, type NonceRefused } from '@croupier/contracts';
import { readStatement } from '@croupier/statements';
import { differences } from '../differences.js';
import type { Finding, Seen } from '../findings.js';
import { paidFor } from './funding.js';
import type { RoundRecord } from './record.js';

/** Only a signed bet that named other seeds may be refused its nonce. It is then refunded whole, and not played. */
export function* refundFaults(
  { accepted, settled, stream, extraStakes }: RoundRecord,
  { event: { subject, data: next }, at }: Seen<NonceRefused>,
): Generator<Finding> {
  if (!accepted) {
    yield { code: 'round_incomplete', at, message: 'a nonce was refused to no stake' };
    return;
  }
  const { signed, game, rules, currency, amount } = accepted.event.data;
  const named = signed && readStatement(BetStatement, signed)?.seeds;
  if (!named || (named.serverSeedHash === next.serverSeedHash && named.nonce === next.nonce))
    yield { code: 'nonce_broken', at, message: `the bet was refused nonce ${next.nonce}, though it named no other` };
  if (subject !== accepted.event.subject)
    yield { code: 'terms_changed', at, message: "the nonce is from another player's seeds" };
  if (stream.length + extraStakes.length > 0)
    yield { code: 'round_incomplete', at, message: 'the round was played, though it was refused its nonce' };
  const refund = paidFor(accepted.event.data, { outcome: 'void', stake: amount, payout: amount });
  const due = { game, rules, currency, ...refund, remainder: undefined };
  const different = settled && differences(settled.event.data, due);
  if (different !== undefined)
    yield { code: 'settlement_mismatch', at: settled?.at, message: `the stake was not given back: ${different}` };
}
