import {
  type BetAccepted,
  type CloudEvent,
  type NonceDrawn,
  type RoundEnded,
  type RoundEvent,
  type RoundSettled,
  type RoundStarted,
  type StakeAnswer,
  termsOf,
} from '@croupier/contracts';
import { mathOf } from '@croupier/games';
import { decimalsOf, formatAmount, payoutOf, unitsOf } from '@croupier/money';
import { differences } from './differences.js';
import { extraStakeFaults } from './extra-stakes.js';
import type { Finding, Seen } from './findings.js';
import { replayStream } from './replay-stream.js';
import { orderFault } from './stream-order.js';

/** What the three services have said of one round. Their events may arrive in any order among each other. */
export interface RoundRecord {
  accepted?: Seen<BetAccepted>;
  drawn?: Seen<NonceDrawn>;
  started?: Seen<RoundStarted>;
  ended?: Seen<RoundEnded>;
  settled?: Seen<RoundSettled>;
  readonly stream: Seen<RoundEvent>[];
  readonly extraStakes: Seen<StakeAnswer>[];
}

/** Each stage follows from the one before it. */
const STAGES = [
  ['accepted', 'stake'],
  ['drawn', 'nonce'],
  ['started', 'start'],
  ['ended', 'ending'],
  ['settled', 'settlement'],
] as const;

export function isComplete(record: RoundRecord): boolean {
  return STAGES.every(([stage]) => record[stage]);
}

export function ownerOf({ accepted, drawn, started, settled }: RoundRecord): string | undefined {
  return (accepted ?? drawn ?? settled)?.event.subject ?? started?.event.data.playerId;
}

/** All that can be checked of a round without its server seed. */
export function* faultsOf(record: RoundRecord): Generator<Finding> {
  yield* stageFaults(record);
  yield* streamFaults(record);
  yield* agreementFaults(record);
  if (record.accepted) yield* capFaults(record.accepted);
}

/** A cap under the stake, or under a bet's only prize, would change the odds. Such a bet must be refused. */
function* capFaults({ event: { data: bet }, at }: Seen<BetAccepted>): Generator<Finding> {
  const game = mathOf(bet)?.game;
  const params = game?.params.safeParse(bet.params).data;
  const [stake, cap] = [unitsOf(bet.amount), unitsOf(bet.maxPayout)];
  // Without its house edge the round cannot be played, which is found when it is.
  const prize =
    params && (bet.settings.houseEdge ?? !game?.settings.houseEdge) && game?.onlyPrize?.(params, bet.settings);
  if (stake > cap || (prize && payoutOf(stake, prize) > cap)) {
    yield { code: 'rules_broken', at, message: `the bet was taken, though its cap of ${bet.maxPayout} cannot pay it` };
  }
  if (game?.cap && cap > payoutOf(stake, game.cap)) {
    yield { code: 'rules_broken', at, message: `the bet's cap of ${bet.maxPayout} is over the game's own` };
  }
}

function* stageFaults(record: RoundRecord): Generator<Finding> {
  let cause: { seen?: Seen<CloudEvent>; name: string } | undefined;
  for (const [stage, name] of STAGES) {
    const seen = record[stage];
    if (seen && cause && !cause.seen) {
      yield { code: 'round_incomplete', at: seen.at, message: `the round has a ${name} but no ${cause.name}` };
    } else if (seen && cause?.seen && seen.event.time < cause.seen.event.time) {
      yield { code: 'stream_broken', at: seen.at, message: `the round's ${name} is dated before its ${cause.name}` };
    }
    cause = { seen, name };
  }
}

function* streamFaults({ stream, started, ended }: RoundRecord): Generator<Finding> {
  for (const [i, { event, at }] of stream.entries()) {
    const message = orderFault(stream[i - 1]?.event, event);
    if (message === undefined) continue;
    yield { code: 'stream_broken', at, message };
    return;
  }
  const fault = started && ended && replayStream(stream, ended.event.data.bytes);
  if (fault) yield { code: 'rules_broken', ...fault };
}

function* agreementFaults({
  accepted,
  drawn,
  started,
  ended,
  settled,
  stream,
  extraStakes,
}: RoundRecord): Generator<Finding> {
  if (!accepted) {
    for (const { at } of extraStakes) yield { code: 'round_incomplete', at, message: 'stake was added to no stake' };
    return;
  }
  const { subject: playerId, data: bet } = accepted.event;
  if (drawn && drawn.event.subject !== playerId) {
    yield { code: 'terms_changed', at: drawn.at, message: "the nonce is from another player's seeds" };
  }
  if (drawn && started) {
    const { serverSeedHash, nonce } = drawn.event.data;
    const different = differences(started.event.data, { playerId, ...termsOf(bet), serverSeedHash, nonce });
    if (different !== undefined) {
      yield { code: 'terms_changed', at: started.at, message: `the round was not played as staked: ${different}` };
    }
  }
  if (ended && settled) {
    const { outcome, payout, capped } = ended.event.data;
    const { game, rules, currency, amount } = bet;
    yield* extraStakeFaults(stream, extraStakes, { playerId, currency });
    const added = extraStakes.flatMap(({ event }) =>
      event.type === 'croupier.stake.added.v1' ? event.data.amount : [],
    );
    const stake = formatAmount(
      added.reduce((total, more) => total + unitsOf(more), unitsOf(amount)),
      decimalsOf(amount),
    );
    const different = differences(
      { playerId: settled.event.subject, ...settled.event.data },
      { playerId, game, rules, currency, stake, outcome, payout, capped },
    );
    if (different !== undefined) {
      yield { code: 'settlement_mismatch', at: settled.at, message: `the round was not paid as played: ${different}` };
    }
  }
}
