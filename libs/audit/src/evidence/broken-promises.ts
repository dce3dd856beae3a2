/** Holds each answer against the revealed seed, the other answers, the log and the history. */
import { cashStakeOf, type LogEvent, type Receipt, type RoundSummary, type Signed } from '@croupier/contracts';
import { settingsHash } from '@croupier/statements';
import { differences } from '../differences.js';
import { withRulesPayout } from '../round/funding.js';
import { eventsOf } from '../verify/receipt.js';
import type { Evidence } from './evidence.js';
import type { Promised } from './exchanges.js';
import type { RevealedPair } from './revealed-pair.js';

export interface BrokenPromise {
  readonly roundId: string;
  readonly detail: string;
  /** What the house must have signed for this to convince anyone. Without it, there is only the player's word. */
  readonly restsOn?: (Signed | Receipt | undefined)[];
}

export function* brokenPromises(
  evidence: Evidence,
  promises: readonly Promised[],
  pair: RevealedPair,
): Generator<BrokenPromise> {
  const listed = new Map(evidence.listed.map((round) => [round.id, round]));
  const logged = evidence.receipts.map((receipt) => ({ receipt, events: eventsOf(receipt) }));
  const byNonce = new Map<number | null, Promised>();
  for (const promise of promises) {
    const { round, answer } = promise;
    const { id: roundId, nonce } = round;

    const misplayed = seedDifferences(round, pair);
    if (misplayed !== undefined)
      yield { roundId, detail: `its answer is not what the revealed seed gives: ${misplayed}`, restsOn: [answer] };

    const other = byNonce.get(nonce) ?? promise;
    if (nonce !== null) byNonce.set(nonce, promise);
    if (other.round.id !== roundId) {
      const detail = `its nonce, ${nonce}, was also given to the round ${other.round.id}`;
      yield { roundId, detail, restsOn: [answer, other.answer] };
    }

    for (const { receipt, events } of logged) {
      for (const event of 'problem' in events ? [] : events) {
        const detail = contradiction(round, event);
        if (detail !== undefined) yield { roundId, detail, restsOn: [answer, receipt] };
      }
    }
    if (evidence.unlogged.includes(roundId)) yield { roundId, detail: 'a round that was played is not in the log' };

    const now = listed.get(roundId);
    const changed = now && historyDifferences(round, now);
    if (!now) yield { roundId, detail: 'a round that was played is not listed' };
    if (changed !== undefined) yield { roundId, detail: `the round is not as it was answered: ${changed}` };
    if (!answer) yield { roundId, detail: 'the house did not sign the answer that it gave' };
  }
}

const hasEnded = ({ status }: RoundSummary) => status === 'settled' || status === 'void';

function seedDifferences(round: RoundSummary, pair: RevealedPair): string | undefined {
  // A pending round is short of where a replay gets to.
  const played = round.status === 'pending' ? undefined : pair.play(round);
  if (!played || played instanceof Error) return played?.message;
  return differences(withRulesPayout(round), {
    payout: played.payout,
    ...(played.payout === null && { state: played.state }),
  });
}

function betIn({ game, params, amount, currency, rules, scheme, settings, maxPayout, freeRoundsId }: RoundSummary) {
  return { game, params, amount, currency, rules, scheme, settings, maxPayout, freeRoundsId };
}

function historyDifferences(answered: RoundSummary, now: RoundSummary): string | undefined {
  const { serverSeedHash, clientSeed, nonce, moves, payout } = answered;
  const then = { ...betIn(answered), serverSeedHash, clientSeed, nonce, moves, ...(hasEnded(answered) && { payout }) };
  return differences({ ...now, moves: now.moves.slice(0, moves.length) }, then);
}

/** Only what an event says counts. Whoever holds a receipt can take events out of it. */
function contradiction(round: RoundSummary, { type, subject, data }: LogEvent): string | undefined {
  const { id, serverSeedHash, clientSeed, nonce, moves, payout, balance } = round;
  const isOfPair = 'serverSeedHash' in data && data.serverSeedHash === serverSeedHash && nonce !== null;
  const isOfRound = ('roundId' in data ? data.roundId : subject) === id;
  if (type === 'croupier.seed.revealed.v1' && isOfPair && nonce >= data.rounds)
    return `the log lacks the round: it had nonce ${nonce}, and the log ends the pair after ${data.rounds} rounds`;
  if (type === 'croupier.nonce.drawn.v1' && isOfPair && nonce === data.nonce && !isOfRound)
    return `the log lacks the round: it gives nonce ${nonce} to the round ${data.roundId}`;
  if (!isOfRound) return undefined;

  let different;
  if (type === 'croupier.bet.accepted.v1')
    different = differences({ ...data, settings: settingsHash(data.settings) }, betIn(round));
  if (type === 'croupier.round.started.v1' && nonce !== null)
    different = differences(data, { serverSeedHash, clientSeed, nonce });
  if (type === 'croupier.action.taken.v1' && data.step < moves.length)
    different = differences(data, { action: moves[data.step]?.action });
  if (type === 'croupier.round.settled.v1' && hasEnded(round)) {
    const paid = round.status === 'void' && round.freeRoundsId !== undefined ? cashStakeOf(round) : payout;
    // The log has the balance in our ledger, and not that in a brand's own wallet.
    different = differences(data, { payout: paid, ...(!round.ownWallet && { balance }) });
  }
  return different && `the log does not have the round as it was answered: ${different}`;
}
