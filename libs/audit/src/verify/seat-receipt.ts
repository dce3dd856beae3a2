/** What a receipt shows of a bet at a table: that it was paid, and that its chain was published and salted first. */
import type { LogEvent, TableEvent } from '@croupier/contracts';
import { type DrandCheck, drandDueAt } from '@croupier/fairness';
import { rulesOpenTo } from '@croupier/games';
import { factOf } from '@croupier/rounds';
import { differences } from '../differences.js';
import { seatFaults, settlementFaults } from '../table/bet-checks.js';
import { creationFault, saltFault } from '../table/salt.js';
import { type Check, checked, type LogChecks, mismatch, ok, unchecked } from './checks.js';

/** `events` are in the log's order, which the proofs vouch for. */
export function checkSeatOrder(events: readonly LogEvent[], stream: readonly TableEvent[]): Check {
  const opened = factOf(stream, 'croupier.table.opened.v1');
  if (!opened) return unchecked('the bet had no seat');
  const { game, rules, settings, salt } = opened.data;
  const { created, salted } = chainEventsOf(events, stream);
  if (!created || !salted) return mismatch("the receipt lacks the chain's publication or its salt");
  const places = [created, salted, opened].map((event) => events.indexOf(event as LogEvent));
  const published = { ...created.data, ...salted.data, ...(rulesOpenTo(created.data).includes(rules) && { rules }) };
  const fault = places.some((place, i) => place < (places[i - 1] ?? 0))
    ? 'the chain was not published before its salt was set, and both before the round'
    : differences(published, { game, rules, settings, salt });
  const doubt = created.data.drandRound === undefined ? '; that the salt came from there is unproved' : '';
  const order = `the chain was published, then salted from "${created.data.saltSource}", and then played`;
  return checked(fault, order + doubt);
}

export function checkSeatSalt(
  events: readonly LogEvent[],
  stream: readonly TableEvent[],
  isSignature: DrandCheck | undefined,
): Pick<LogChecks, 'salt'> {
  const { created, salted } = chainEventsOf(events, stream);
  const round = created?.data.drandRound;
  if (!created || !salted || round === undefined) return {};
  const fault = creationFault(created) ?? saltFault(round, salted.data, isSignature);
  if (fault !== undefined) return { salt: mismatch(`the chain ${fault}`) };
  if (!isSignature) return { salt: unchecked(`the signature of round ${round} of drand has not been verified`) };
  return {
    salt: ok(`it is round ${round} of drand, due at ${drandDueAt(round)}; the house dated the chain ${created.time}`),
  };
}

function chainEventsOf(events: readonly LogEvent[], stream: readonly TableEvent[]) {
  const chain = factOf(stream, 'croupier.table.opened.v1')?.data.chain;
  const ofChain = events.filter(({ data }) => 'chain' in data && data.chain === chain);
  return {
    created: ofChain.find((event) => event.type === 'croupier.chain.created.v1'),
    salted: ofChain.find((event) => event.type === 'croupier.chain.salted.v1'),
  };
}

export function checkSeatSettlement(
  events: readonly LogEvent[],
  stream: readonly TableEvent[],
  roundId: string,
  shard: number | undefined,
): Check {
  const own = events.filter(({ data }) => 'roundId' in data && data.roundId === roundId);
  const accepted = own.find((event) => event.type === 'croupier.bet.accepted.v1');
  const [settled, again] = own.filter((event) => event.type === 'croupier.round.settled.v1');
  const refused = factOf(stream, 'croupier.seat.refused.v1');
  const bet = refused ?? factOf(stream, 'croupier.seat.taken.v1');
  if (!accepted || !bet) return mismatch('the receipt lacks the stake');
  if (again) return mismatch('the round was settled twice');
  const ending = refused ?? factOf(stream, 'croupier.seat.ended.v1');
  const [fault] = [
    ...seatFaults(accepted, bet.data, shard),
    ...(settled ? settlementFaults(accepted, ending?.data, settled) : []),
  ];
  if (fault) return mismatch(fault.message);
  if (!settled) return unchecked('the round had not been settled when the receipt was taken');
  return ok(`the wallet took ${settled.data.stake} and paid ${settled.data.payout} ${settled.data.currency}`);
}
