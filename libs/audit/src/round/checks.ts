import { type BetAccepted, type CloudEvent, type RoundSettled, roundSeedOn, termsOf } from '@croupier/contracts';
import { mathOf, paramsParserOf } from '@croupier/games';
import { decimalsOf, formatAmount, payoutOf, unitsOf } from '@croupier/money';
import { remainderOf } from '@croupier/rounds';
import { differences } from '../differences.js';
import { extraStakeFaults } from './extra-stakes.js';
import type { Finding, Seen } from '../findings.js';
import { paidFor } from './funding.js';
import type { RoundRecord } from './record.js';
import { type PlayedRound, playStream } from './replay-stream.js';
import { refundFaults } from './refund.js';
import { statementFaults } from './signatures.js';
import { orderFault } from '../stream-order.js';

/** Each stage follows from the one before it. */
const STAGES = [
  ['accepted', 'stake'],
  ['drawn', 'nonce'],
  ['started', 'start'],
  ['ended', 'ending'],
  ['settled', 'settlement'],
] as const;

/** All that can be checked of a round without its server seed, and the round as replayed if it has ended by the rules. */
export function checkRound(record: RoundRecord): { faults: Finding[]; played?: PlayedRound } {
  const { accepted, refused, started, ended, settled, stream } = record;
  if (refused) return { faults: [...refundFaults(record, refused)] };
  const faults = [
    ...stageFaults(record),
    ...agreementFaults(record),
    ...statementFaults(record),
    ...(accepted ? capFaults(accepted) : []),
  ];
  const disorder = orderFaultIn(stream);
  if (disorder || !started || !ended) return { faults: disorder ? [...faults, disorder] : faults };
  const played = playStream(stream, ended.event.data.bytes);
  if (!('round' in played)) return { faults: [...faults, { code: 'rules_broken', ...played }] };
  const misstated = settled && remainderFault(settled.event, remainderOf(played.round));
  return { faults: misstated ? [...faults, { ...misstated, at: settled.at }] : faults, played };
}

/** A settlement with no remainder is for the account's checks to judge. */
export function remainderFault({ data: { remainder } }: RoundSettled, due: string | undefined): Finding | undefined {
  if (remainder === undefined || remainder === due) return undefined;
  const message = `the remainder is recorded as ${remainder}, but the round gives ${due ?? 'none'}`;
  return { code: 'settlement_mismatch', message };
}

/** A cap under the stake, or under a bet's only prize, would change the odds. Such a bet must be refused. */
export function* capFaults({ event: { data: bet }, at }: Seen<BetAccepted>): Generator<Finding> {
  const game = mathOf(bet)?.game;
  const params = game?.onlyPrize && paramsParserOf(game).safeParse(bet.params).data;
  if (decimalsOf(bet.maxPayout) !== decimalsOf(bet.amount)) {
    const message = `the bet's cap of ${bet.maxPayout} lacks the decimals of its stake, so it is not what it seems`;
    yield { code: 'rules_broken', at, message };
  }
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

function orderFaultIn(stream: RoundRecord['stream']): Finding | undefined {
  for (const [i, { event, at }] of stream.entries()) {
    const message = orderFault(stream[i - 1]?.event, event);
    if (message !== undefined) return { code: 'stream_broken', at, message };
  }
  return undefined;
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
    const { serverSeedHash, nonce, clientSeed } = drawn.event.data;
    const asked = roundSeedOn(serverSeedHash, bet.roundSeed);
    if (clientSeed !== asked || (asked !== undefined && started.event.data.clientSeed !== asked)) {
      yield {
        code: 'terms_changed',
        at: started.at,
        message: "the round's client seed is not the one that its bet asked for",
      };
    }
    const different = differences(started.event.data, Object.assign(termsOf(bet), { playerId, serverSeedHash, nonce }));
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
    const different = differences(Object.assign({ playerId: settled.event.subject }, settled.event.data), {
      playerId,
      game,
      rules,
      currency,
      capped,
      ...paidFor(bet, { outcome, stake, payout }),
    });
    if (different !== undefined) {
      yield { code: 'settlement_mismatch', at: settled.at, message: `the round was not paid as played: ${different}` };
    }
  }
}
