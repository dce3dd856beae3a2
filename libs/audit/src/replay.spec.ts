import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { Replay } from './index.js';

// Written by a real server. It is also the proof that this format still opens: never regenerate it.
const LOG = readFileSync('test/fixtures/export-v1.jsonl', 'utf8').trimEnd().split('\n');

function replay(events) {
  const audit = new Replay();
  events.forEach((event, i) => audit.add(event, `line ${i + 1}`));
  return audit.finish();
}

const roundOf = (event) => event.data.roundId ?? (event.source.endsWith('engine') ? event.subject : undefined);

/** A copy of the log to tamper with, and the five events of a dice round that was won under a revealed seed. */
function copy() {
  const log = LOG.map((line) => JSON.parse(line));
  const find = (name, test = () => true) => log.find((event) => event.type === `croupier.${name}.v1` && test(event));
  const roundId = find('round.settled', ({ data }) => data.game === 'dice' && data.payout === '2.000000').data.roundId;
  const names = ['bet.accepted', 'nonce.drawn', 'round.started', 'round.ended', 'round.settled'];
  const [accepted, drawn, started, ended, settled] = names.map((name) =>
    find(name, (event) => roundOf(event) === roundId),
  );
  const revealed = find('seed.revealed', ({ data }) => data.serverSeedHash === drawn.data.serverSeedHash);
  const remove = (...events) => {
    for (const event of events) log.splice(log.indexOf(event), 1);
    log.at(-1).data.events -= events.length;
  };
  return { log, find, remove, roundId, accepted, drawn, started, ended, settled, revealed };
}

const HONEST = { ok: true, rounds: 14, verified: 11, awaitingReveal: 2, inPlay: 1, findings: [] };

test('an honest log has no finding', () => {
  expect(replay(copy().log)).toMatchObject(HONEST);
});

test('however its streams interleave', () => {
  const { log } = copy();
  const slots = log.slice(0, -1).map(({ source, subject }) => source + subject);
  fc.assert(
    fc.property(fc.shuffledSubarray(slots, { minLength: slots.length }), (order) => {
      const rest = [...log];
      const next = (stream) =>
        rest.splice(
          rest.findIndex(({ source, subject }) => source + subject === stream),
          1,
        )[0];
      expect(replay([...order.map(next), log.at(-1)])).toMatchObject(HONEST);
    }),
    { numRuns: 50 },
  );
});

const isWithdrawal = ({ data }) => data.direction === 'withdrawal';

test('one clock that ran ahead does not make an open round look abandoned', () => {
  const { log, find } = copy();
  find('transfer.made', isWithdrawal).time = '2030-01-01T00:00:00.000Z';
  expect(replay(log)).toMatchObject(HONEST);
});

test('a dice round gets no idle time in which to hold back its ending', () => {
  const { log, find, remove, started, ended, settled, roundId } = copy();
  remove(ended, settled);
  started.data.idleSeconds = 30_000_000;
  log.at(-1).time = find('transfer.made', isWithdrawal).time = '2027-01-01T00:00:00.000Z';
  expect(replay(log).findings).toContainEqual(expect.objectContaining({ code: 'round_incomplete', roundId }));
});

const forgedLoss = { draw: { roll: '0.00' }, multiplier: '0', fraction: '0/1', payout: '0.000000' };

test.each([
  ['a changed draw', 'rules_broken', 'draw', ({ ended }) => (ended.data.draw.roll = '99.99')],
  [
    'a short payout',
    'rules_broken',
    'payout',
    ({ ended, settled }) => (ended.data.payout = settled.data.payout = '1.990000'),
  ],
  ['a win voided', 'rules_broken', 'outcome', ({ ended }) => (ended.data.outcome = 'void')],
  ['unknown rules', 'rules_broken', 'dice@9', ({ started }) => (started.data.rules = 'dice@9')],
  [
    'a settlement below its ending',
    'settlement_mismatch',
    'payout',
    ({ settled }) => (settled.data.payout = '1.000000'),
  ],
  ['a changed stake', 'terms_changed', 'amount', ({ accepted }) => (accepted.data.amount = '5.000000')],
  ['a changed option', 'terms_changed', 'params', ({ started }) => (started.data.params.target = '50.49')],
  ['a changed edge', 'terms_changed', 'settings', ({ started }) => (started.data.settings.houseEdge = '0.2')],
  ['a changed client seed', 'terms_changed', 'client seed', ({ started }) => (started.data.clientSeed = 'other')],
  ['a changed balance', 'balance_mismatch', 'events give', ({ settled }) => (settled.data.balance = '9.000000')],
  ['a shifted decimal point', 'balance_mismatch', 'decimals', ({ settled }) => (settled.data.payout = '20.00000')],
  ['a gap in the settlements', 'sequence_broken', 'sequence', ({ settled }) => settled.data.sequence++],
  ['a skipped nonce', 'nonce_broken', 'skipping', ({ drawn, started }) => (started.data.nonce = ++drawn.data.nonce)],
  [
    'a loss from chosen bytes',
    'bytes_mismatch',
    'nonce',
    ({ ended }) => Object.assign(ended.data, forgedLoss, { bytes: '00000000' }),
  ],
  [
    'another seed revealed',
    'commitment_broken',
    'not committed',
    ({ revealed }) => (revealed.data.serverSeed = 'other'),
  ],
  [
    'a reveal before the ending',
    'early_reveal',
    'before',
    ({ revealed }) => (revealed.time = '2020-01-01T00:00:00.000Z'),
  ],
  [
    'a nonce before the stake',
    'stream_broken',
    'before its stake',
    ({ drawn }) => (drawn.time = '2020-01-01T00:00:00.000Z'),
  ],
  ['a dropped stake', 'round_incomplete', 'no stake', ({ remove, accepted }) => remove(accepted)],
  ['a dropped ending', 'round_incomplete', 'no ending', ({ remove, ended }) => remove(ended)],
  ['a second settlement', 'request_repeated', 'too many', ({ log, settled }) => log.splice(-1, 0, settled)],
])('%s is found as %s, with its round and cause', (_name, code, cause, tamper) => {
  const tampered = copy();
  tamper(tampered);
  const report = replay(tampered.log);
  const finding = { code, roundId: tampered.roundId, message: expect.stringContaining(cause) };
  expect(report.findings).toContainEqual(expect.objectContaining(finding));
  expect(report.ok).toBe(false);
  expect(report.verified).toBeLessThan(HONEST.verified);
});

test.each([
  [
    'a whole round removed',
    'nonce_broken',
    (log) => log.remove(log.accepted, log.drawn, log.started, log.ended, log.settled),
  ],
  ['a cut tail', 'export_incomplete', ({ log }) => log.splice(-3)],
  ['a deposit inflated', 'balance_mismatch', ({ find }) => (find('transfer.made').data.amount = '900.000000')],
  [
    'a reused nonce',
    'nonce_broken',
    ({ find }) => (find('nonce.drawn', ({ data }) => data.nonce === 1).data.nonce = 0),
  ],
  ['an amount as a number', 'malformed_event', ({ settled }) => (settled.data.payout = 2)],
  [
    'a move made for the player',
    'rules_broken',
    ({ find }) => (find('action.taken', ({ data }) => data.by === 'player').data.by = 'idle'),
  ],
  [
    'a void before the idle time is up',
    'rules_broken',
    ({ find }) => {
      const voided = find('round.ended', ({ data }) => data.outcome === 'void');
      voided.time = find('round.started', ({ subject }) => subject === voided.subject).time;
    },
  ],
  [
    'a seed chosen after the client seed',
    'commitment_broken',
    ({ find }) =>
      (find('pair.activated', ({ data }) => data.clientSeedBy === 'player').data.serverSeedHash = 'f'.repeat(64)),
  ],
  [
    'a round left open long after its idle time',
    'round_incomplete',
    ({ log, find }) => (log.at(-1).time = find('transfer.made', isWithdrawal).time = '2030-01-01T00:00:00.000Z'),
  ],
  [
    'a bet refused although the funds were there',
    'balance_mismatch',
    ({ find }) => (find('transfer.refused').data.amount = '0.500000000000000000'),
  ],
  [
    'a dice win cut down by a cap',
    'rules_broken',
    ({ accepted, started, ended }) => {
      accepted.data.maxPayout = started.data.maxPayout = '1.000000';
      Object.assign(ended.data, { payout: '1.000000', capped: true, reason: 'capped' });
    },
  ],
])('%s is found as %s', (_name, code, tamper) => {
  const tampered = copy();
  tamper(tampered);
  expect(replay(tampered.log).findings.map((finding) => finding.code)).toContain(code);
});

test('any one line dropped or repeated is found', () => {
  const { log } = copy();
  for (const [i, event] of log.entries()) {
    expect([i, replay(log.toSpliced(i, 1)).ok, replay(log.toSpliced(i, 0, event)).ok]).toEqual([i, false, false]);
  }
});

test('no value in any field makes replay throw', () => {
  const odd = fc.oneof(
    fc.jsonValue(),
    fc.constantFrom('0', '0.99999999', '1'.repeat(40), '00', 2 ** 31 - 1, '9999-12-31T23:59:59.999Z'),
  );
  fc.assert(
    fc.property(fc.nat(LOG.length - 1), fc.boolean(), fc.nat(), odd, (line, inData, field, value) => {
      const { log } = copy();
      const target = inData ? log[line].data : log[line];
      target[Object.keys(target)[field % Object.keys(target).length]] = value;
      const report = replay(log);
      expect(report.ok).toBe(report.findings.length === 0);
    }),
    { numRuns: 600 },
  );
});
