/** Logs that were changed after they were signed, and logs that were signed again. */
import { NoteKey } from '@croupier/fairness';
import fc from 'fast-check';
import { EVENTS, EXPORT, replayLines } from '../../../../test/support/replay.js';
import { linesOf, Signer } from '../../../../test/support/signed-log.js';
import { Replay, UnusableLogError } from '../index.js';

const signer = new Signer();
const pinOf = (events) => ({ name: 'kept.txt', note: signer.note(linesOf(events)) });
const indexOf = (pattern) => EXPORT.findIndex((line) => pattern.test(line));
const foundIn = async (lines, options = {}) =>
  (await replayLines(lines, options)).findings.map(({ code, at }) => `${code} ${at}`);

/** The checkpoints of the export stand after events 40, 80 and 92. */
const checkpointAfter = (index) => `checkpoint_mismatch line ${[42, 83, 96].find((line) => line > index)}`;

test.each([
  ['amount', /transfer\.made/, /"amount":"\d/, '"amount":"9', 'balance_mismatch'],
  ['draw', /round\.ended.*"roll"/, /"roll":"[\d.]+"/, '"roll":"1.23"', 'rules_broken'],
  ['option', /round\.started.*"above"/, '"above"', '"below"', 'terms_changed'],
  ['payout', /round\.settled.*"payout":"2/, '"payout":"2', '"payout":"1', 'settlement_mismatch'],
])('a changed %s is found at its line, and by the checkpoint after it', async (_name, where, from, to, code) => {
  const index = indexOf(where);
  const found = await foundIn(EXPORT.with(index, EXPORT[index].replace(from, to)));
  expect(found).toContain(`${code} line ${index + 1}`);
  expect(found.filter((finding) => finding.startsWith('checkpoint'))).toEqual([checkpointAfter(index)]);
});

test('a change that no rule can see is placed between two checkpoints', async () => {
  const { findings } = await replayLines(EXPORT.with(94, EXPORT[94].replace('"reference":"', '"reference":"x')));
  expect(findings).toEqual([
    { code: 'checkpoint_mismatch', at: 'line 96', message: expect.stringContaining('from line 84 to here') },
  ]);
});

test('any event dropped, repeated or moved is found at its line', async () => {
  for (let i = 1; i < EXPORT.length - 2; i += 2) {
    if (![i, i + 1].every((line) => EXPORT[line].startsWith('{"logindex'))) continue;
    expect(await foundIn(EXPORT.toSpliced(i, 1))).toContain(`log_broken line ${i + 1}`);
    expect(await foundIn(EXPORT.toSpliced(i, 0, EXPORT[i]))).toContain(`log_broken line ${i + 2}`);
    expect(await foundIn(EXPORT.toSpliced(i, 2, EXPORT[i + 1], EXPORT[i]))).toContain(`log_broken line ${i + 1}`);
  }
});

test('a whole round removed is found where it was', async () => {
  const first = indexOf(/bet\.accepted/);
  const { roundId } = JSON.parse(EXPORT[first]).data;
  expect(await foundIn(EXPORT.filter((line) => !line.includes(roundId)))).toContain(`log_broken line ${first + 1}`);
});

test('a tail cut at any line is found, a checkpoint included', async () => {
  for (const lines of [1, 2, 41, 42, 43, 83, 95]) {
    expect(await foundIn(EXPORT.slice(0, lines))).toEqual([`export_incomplete line ${lines}`]);
  }
  expect(await foundIn(EXPORT.slice(1))).toEqual(['export_incomplete line 1']);
});

test('a log that was cut and signed again passes alone, and fails against a later checkpoint', async () => {
  const cut = signer.segment(EVENTS.slice(0, 50));
  expect(await foundIn(cut, { earlier: [pinOf(EVENTS.slice(0, 50)), pinOf(EVENTS.slice(0, 1))] })).toEqual([]);
  expect(await foundIn(cut, { earlier: [pinOf(EVENTS.slice(0, 51))] })).toEqual(['export_incomplete line 52']);
});

describe('a log that was rewritten and signed again', () => {
  const rewritten = structuredClone(EVENTS);
  rewritten[1].data.reference = 'another';

  test('passes alone, and fails against an earlier checkpoint, at the line where that ends', async () => {
    expect(await foundIn(signer.segment(rewritten))).toEqual([]);
    expect(await foundIn(signer.segment(rewritten), { earlier: [pinOf(EVENTS.slice(0, 7))] })).toEqual([
      'log_rewritten line 9',
    ]);
  });

  test('does not join on to a segment from before', async () => {
    const found = await foundIn([...signer.segment(EVENTS.slice(0, 20)), ...signer.segment(rewritten, { from: 20 })]);
    expect(found).toContain('log_rewritten line 23');
  });

  test('under another key fails against the known key, and against an earlier checkpoint', async () => {
    const lines = new Signer('22'.repeat(32)).segment(rewritten);
    expect(await foundIn(lines, { keys: [NoteKey.parse(signer.key)] })).toEqual(['signature_invalid line 1']);
    expect(await foundIn(lines, { earlier: [pinOf(EVENTS.slice(0, 7))] })).toEqual(['signature_invalid line 9']);
  });
});

test('a log whose key was rotated needs both keys', async () => {
  const next = new Signer('22'.repeat(32));
  const lines = [...signer.segment(EVENTS.slice(0, 20)), ...next.segment(EVENTS, { from: 20 })];
  expect(await foundIn(lines)).toEqual(['signature_invalid line 23']);
  const keys = [signer, next].map(({ key }) => NoteKey.parse(key));
  expect(await replayLines(lines, { keys, earlier: [pinOf(EVENTS.slice(0, 7))] })).toMatchObject({
    ok: true,
    log: { key: next.key },
  });
});

test('events with no checkpoint never pass', async () => {
  const unsigned = EVENTS.map((event) => JSON.stringify({ ...event, logindex: undefined, partitionkey: undefined }));
  expect(await replayLines(unsigned)).toMatchObject({ ok: false, log: null });
});

test('segments replay as the whole log does, and one left out is found', async () => {
  const [a, b, c] = [
    [0, 31],
    [31, 53],
    [53, 92],
  ].map(([from, to]) => signer.segment(EVENTS.slice(0, to), { from }));
  expect(await replayLines([...a, ...b, ...c])).toEqual(await replayLines(EXPORT));
  expect(await foundIn([...a, ...c])).toContain('log_broken line 35');
  await expect(replayLines([...b, ...c])).rejects.toThrow('this segment starts at event 31');
});

describe('input that overlaps what has been read', () => {
  const part = (from, to, events = EVENTS) => signer.segment(events.slice(0, to), { from });
  const rewritten = structuredClone(EVENTS);
  rewritten[40].time = rewritten[40].time.replace(/\dZ/, (digit) => `${(parseInt(digit) + 1) % 10}Z`);

  async function resumed(lines, options = {}) {
    const first = new Replay();
    part(0, 53).forEach((line) => first.add(line, 'before'));
    const next = new Replay({ ...options, saved: await first.close() });
    for await (const players of first.players()) await next.restore(players);
    lines.forEach((line, i) => next.add(line, `line ${i + 1}`));
    await next.close();
    return (await next.report()).findings.map(({ code }) => code);
  }

  test('is replayed once, and must agree with it', async () => {
    const whole = await replayLines(EXPORT);
    expect(await replayLines([...part(0, 53), ...part(31, 92)])).toEqual({ ...whole, skipped: 22 });
    expect(await foundIn([...part(0, 53), ...part(31, 92, rewritten)])).toEqual(['log_rewritten line 79']);
  });

  test('is held against a saved state, and against checkpoints that are older than it', async () => {
    expect(await resumed(EXPORT, { earlier: [pinOf(EVENTS.slice(0, 7))] })).toEqual([]);
    expect(await resumed(part(0, 53, rewritten))).toEqual(['log_rewritten']);
    expect(await resumed(part(0, 50))).toEqual(['export_incomplete']);
    expect(await resumed(EXPORT.with(2, EXPORT[2].replace('"time":"2', '"time":"1')))).toEqual(['checkpoint_mismatch']);
  });

  test('in a segment that opens with one log and ends with another is found', async () => {
    expect(await foundIn(part(0, 92).with(0, part(0, 92, rewritten)[0]))).toEqual(['log_rewritten line 94']);
  });
});

test('a partial replay finds a round that is settled twice, though its stake is out of sight', async () => {
  const from = EVENTS.findIndex(({ type }) => /settled/.test(type));
  const { findings } = await replayLines(signer.segment([...EVENTS, EVENTS[from]], { from }), { partial: true });
  expect(findings).toContainEqual(expect.objectContaining({ message: expect.stringContaining('had its settlement') }));
});

test('a partial replay from any event has no finding, and still finds a short payout', async () => {
  for (let from = 1; from < EVENTS.length; from++) {
    expect(await replayLines(signer.segment(EVENTS, { from }), { partial: true })).toMatchObject({
      findings: [],
      log: { from },
    });
  }
  const cheated = structuredClone(EVENTS);
  const settled = cheated.findLast(({ type, data }) => /settled/.test(type) && data.payout === '2.000000');
  settled.data.payout = '1.000000';
  const { findings } = await replayLines(signer.segment(cheated, { from: 10 }), { partial: true });
  expect(findings).toContainEqual(
    expect.objectContaining({ code: 'settlement_mismatch', roundId: settled.data.roundId }),
  );
});

test('no edit of the text passes, or makes the reader fail without naming a line', async () => {
  const text = EXPORT.join('\n');
  const inserted = fc.oneof(
    fc.string({ maxLength: 3, unit: 'binary' }),
    fc.constantFrom('"', '\\', '\n', '}', '9', 'null', ',"key":""'),
  );
  // Half the edits fall in the checkpoints at the ends, which are a small part of the text.
  const where = fc.oneof(
    fc.nat(text.length),
    fc.nat(400),
    fc.nat(600).map((back) => text.length - back),
  );
  await fc.assert(
    fc.asyncProperty(where, fc.nat(4), inserted, async (at, dropped, insert) => {
      const lines = (text.slice(0, at) + insert + text.slice(at + dropped)).split('\n').filter((line) => line.trim());
      const outcome = await replayLines(lines, { keys: [NoteKey.parse(signer.key)] }).catch((error) => error);
      if (outcome instanceof Error)
        expect([outcome.constructor, outcome.message]).toEqual([
          UnusableLogError,
          expect.stringMatching(/^line \d+: /),
        ]);
      // Only a checkpoint's JSON may be spelt another way: an event is signed as it is written.
      else if (outcome.ok)
        expect(lines.map((line) => (line.includes('logindex') ? line : JSON.stringify(JSON.parse(line))))).toEqual(
          EXPORT,
        );
    }),
    { numRuns: 300 },
  );
});
