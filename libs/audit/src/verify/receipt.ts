/** Checks what only a receipt can show: that a round is in the signed log, was paid, and had its seed committed first. */
import {
  isPlayerEvent,
  isTableEvent,
  type LogEvent,
  type Problem,
  type Receipt,
  type RoundEvent,
  roundSeedOn,
  type SeedEvent,
  type TableEvent,
} from '@croupier/contracts';
import { readEvent } from '../read-event.js';
import { checkRound } from '../round/checks.js';
import { fileEvent, isOfRound, newRecord, type RoundRecord } from '../round/record.js';
import { type Check, checked, type LogChecks, mismatch, ok, unchecked } from './checks.js';
import { refusal } from './claim.js';
import { anchorIn, checkSignatures, notesOnSignatures, type Trust } from './receipt-log.js';
import { checkSeatOrder, checkSeatSalt, checkSeatSettlement } from './seat-receipt.js';

export interface OpenedReceipt {
  readonly stream: RoundEvent[] | TableEvent[];
  /** If the receipt was taken after the seed was revealed. */
  readonly serverSeed?: string;
  checks(trust: Trust): LogChecks;
  notes(trust: Trust): string[];
}

export function eventsOf(receipt: Receipt): LogEvent[] | { problem: Problem } {
  const events: LogEvent[] = [];
  for (const [i, { line }] of receipt.events.entries()) {
    const value = jsonOf(line);
    const read = value === undefined ? { fault: 'is not JSON' } : readEvent(value);
    if ('fault' in read) return refusal(`events.${i}.line`, read.fault);
    events.push(read.event);
  }
  return events;
}

export function openReceipt(receipt: Receipt): OpenedReceipt | { problem: Problem } {
  const events = eventsOf(receipt);
  if ('problem' in events) return events;
  const notes = (trust: Trust) => notesOnSignatures(receipt, trust);
  const ofTable = events.filter(isTableEvent);
  if (ofTable.length > 0) {
    const [order, settlement] = [
      checkSeatOrder(events, ofTable),
      checkSeatSettlement(events, ofTable, receipt.roundId, anchorIn(receipt)?.shard),
    ];
    const salt = (trust: Trust) => checkSeatSalt(events, ofTable, trust.isDrandSignature);
    return {
      stream: ofTable,
      notes,
      checks: (trust) => ({ ...checkSignatures(receipt, trust), order, ...salt(trust), settlement }),
    };
  }
  const record = newRecord();
  const ofRound = events.filter(isPlayerEvent).filter(isOfRound);
  const stranger = ofRound.find(
    (event) => (event.source === '/croupier/game-engine' ? event.subject : event.data.roundId) !== receipt.roundId,
  );
  if (stranger) return refusal('events', `${stranger.id} is not of the round ${receipt.roundId}`);
  const repeats = ofRound.flatMap((event) => [...fileEvent(record, { event, at: event.id })]);

  const ofPair = events
    .filter(isPlayerEvent)
    .filter((event) => event.source === '/croupier/seed-service')
    .filter(({ subject, data }) => {
      return subject === record.drawn?.event.subject && data.serverSeedHash === record.drawn.event.data.serverSeedHash;
    });
  return {
    stream: record.stream.map(({ event }) => event),
    serverSeed: ofPair.find((event) => event.type === 'croupier.seed.revealed.v1')?.data.serverSeed,
    notes,
    checks: (trust) => ({
      ...checkSignatures(receipt, trust),
      order: checkOrder(record, ofPair, events),
      settlement: repeats[0] ? mismatch(repeats[0].message) : checkSettlement(record),
    }),
  };
}

/** `events` are in the log's order, which the proofs vouch for. */
function checkOrder({ accepted, drawn, started, ended }: RoundRecord, ofPair: SeedEvent[], events: LogEvent[]): Check {
  const committed = ofPair.find((event) => event.type === 'croupier.seed.committed.v1');
  const activated = ofPair.find((event) => event.type === 'croupier.pair.activated.v1');
  const revealed = ofPair.find((event) => event.type === 'croupier.seed.revealed.v1');
  if (!accepted || !drawn || !committed || !activated)
    return mismatch("the receipt lacks the stake, the nonce or the seed's commitment");
  const before = (first: LogEvent | undefined, second: LogEvent) =>
    first !== undefined && events.indexOf(first) < events.indexOf(second);
  const { clientSeed, clientSeedBy } = activated.data;
  const own = roundSeedOn(drawn.event.data.serverSeedHash, accepted.event.data.roundSeed);
  const [source, chosen] =
    own === undefined
      ? ['pair', `then the ${clientSeedBy} chose the client seed`]
      : ['bet', 'the bet brought its own client seed'];
  // A player's client seed arrives with the reveal of the pair before, which must stand between these two events.
  const wasShown = clientSeedBy === 'house' || activated.streamversion - committed.streamversion > 1;
  const faults = [
    !(before(committed, activated) && wasShown) && 'the seed was committed to after its client seed was chosen',
    !before(activated, drawn.event) && 'the nonce was drawn before its pair was active',
    !before(accepted.event, drawn.event) && 'the nonce was drawn before the stake was taken',
    started?.event.data.clientSeed !== (own ?? clientSeed) && `the round's client seed is not that of its ${source}`,
    revealed && !before(ended?.event, revealed) && 'the seed was revealed before the round had ended',
  ];
  const fault = faults.find((it) => typeof it === 'string');
  // No fault of the house's, if the bet was a player's first call or was overtaken by two rotations.
  if (fault === undefined && own !== undefined && !before(committed, accepted.event))
    return unchecked('the bet brought its client seed before the commitment was logged');
  return checked(fault, `the seed was committed to, ${chosen}, and the stake came before the nonce`);
}

function checkSettlement(record: RoundRecord): Check {
  const [fault] = checkRound(record).faults;
  if (fault) return mismatch(fault.message);
  if (!record.settled) return unchecked('the round had not been settled when the receipt was taken');
  const { stake, payout, currency } = record.settled.event.data;
  return ok(`the wallet took ${stake} and paid ${payout} ${currency}`);
}

function jsonOf(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
