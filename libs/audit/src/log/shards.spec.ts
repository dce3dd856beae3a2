import { Replay, Replayer, verifyRound } from '@croupier/audit';
import { copyForTables, toLogLine } from '@croupier/contracts';
import { NoteKey } from '@croupier/fairness';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { House } from '../../../../test/support/house.js';
import { replayLines } from '../../../../test/support/replay.js';
import { eventsIn, ShardedLog, Signer } from '../../../../test/support/signed-log.js';

const DICE = { game: 'dice', params: { target: '50', condition: 'above' } };
const shift = (time, ms) => new Date(Date.parse(time) + ms).toISOString();
const codesOf = ({ findings }) => [...new Set(findings.map(({ code }) => code))];

/** Three rounds of one player, on a revealed seed. */
function playOf(playerId, seed = playerId) {
  const house = new House(seed);
  const player = house.player(playerId, 'mine');
  for (let i = 0; i < 3; i++) player.bet(DICE);
  player.rotate('next');
  return house.log;
}

function naming(shard) {
  const house = new House('named');
  const data = { changeId: house.id(), by: { role: 'operator' }, shard, weight: 1 };
  house.write('wallet', '.', '.', { type: 'croupier.shard.changed.v1', data });
  return house.log;
}

const [ANN, BOB] = [playOf('ann'), playOf('bob')];
const HALF = BOB.findIndex(({ type }) => type.includes('settled')) + 1;
const FIRST_ANCHOR = ANN.length + 2;

function twoShards() {
  const log = new ShardedLog().write(1, [...naming(2), ...ANN]);
  return log.write(2, BOB.slice(0, HALF)).anchor(2).write(2, BOB.slice(HALF)).anchor(2);
}

async function goOn(earlier, later) {
  const first = new Replay({ replayers: [new Replayer(), new Replayer()] });
  earlier.forEach((line) => first.add(line, ''));
  const saved = JSON.parse(JSON.stringify(await first.close()));
  const second = new Replay({ saved, spill: first.spill, replayers: [1, 2, 3].map(() => new Replayer()) });
  for await (const players of first.players()) await second.restore(players);
  later.forEach((line) => second.add(line, ''));
  await second.close();
  return second.report();
}

describe('a log of two shards', () => {
  const HONEST = { findings: [], rounds: 6, verified: 6, events: ANN.length + BOB.length + 3 };

  test('replays whole, in segments, in overlapping ones, from a saved state and in part', async () => {
    const log = twoShards();
    const shards = [
      { shard: 1, size: ANN.length + 3, key: log.signer.key },
      { shard: 2, size: BOB.length, key: log.signerOf(2).key },
    ];
    expect(await replayLines(log.segment())).toMatchObject({ ...HONEST, shards });
    const [head, tail] = [log.segment({ to: FIRST_ANCHOR }), log.segment({ from: FIRST_ANCHOR })];
    expect(await replayLines([...head, ...tail])).toMatchObject(HONEST);
    expect(await replayLines([...head, ...log.segment()])).toMatchObject({ ...HONEST, skipped: FIRST_ANCHOR + HALF });
    expect(await goOn(head, tail)).toMatchObject({ ...HONEST, shards });
    expect(await replayLines(tail, { partial: true })).toMatchObject({
      findings: [],
      rounds: 2,
      shards: [{}, { from: HALF }],
    });
  });

  const withoutShard = (lines) => lines.filter((line) => !line.includes('"partitionkey":"bob"'));
  const CHEATS: Record<string, [code: string, cheat: (log: ShardedLog) => string[]]> = {
    "leaves out the shard's events": ['shard_missing', (log) => withoutShard(log.segment())],
    'never anchors a shard that it has named': ['shard_missing', (log) => log.segment({ to: FIRST_ANCHOR - 1 })],
    'stops anchoring the shard': [
      'shard_missing',
      (log) => log.segment({ completeAt: shift(BOB.at(-1).time, 3_700_000) }),
    ],
    'anchors a shorter log than before': [
      'log_rewritten',
      (log) => {
        log.logs[2].length = HALF;
        log.anchor(2).logs[2] = BOB;
        return log.segment();
      },
    ],
    'anchors another log of the same size': [
      'log_rewritten',
      (log) => {
        log.logs[2] = playOf('bob', 'again');
        log.anchor(2).logs[2] = BOB;
        return log.segment();
      },
    ],
    'goes on from a fork': [
      'checkpoint_mismatch',
      (log) => {
        log.logs[2] = [...playOf('bob', 'again'), ...playOf('cy')];
        return log.anchor(2).segment();
      },
    ],
    'adds events that no anchor covers': [
      'export_incomplete',
      (log) => {
        const extra = playOf('cy').map((event, i) => JSON.stringify({ logindex: BOB.length + i, ...event }));
        return log.segment().toSpliced(-1, 0, '{"type":"croupier.shard.v1","shard":2}', ...extra);
      },
    ],
    "anchors one shard's checkpoint as another's": [
      'signature_invalid',
      (log) => log.write(1, [{ ...log.top.at(-1), shard: 3 }]).segment(),
    ],
    'has one player on both shards': [
      'player_split',
      (log) => log.write(2, playOf('ann', 'again')).anchor(2).segment(),
    ],
    'has a table on the second shard': [
      'stream_broken',
      (log) => {
        const house = new House();
        house.playCrash(1, () => undefined);
        return log.write(2, house.log).anchor(2).segment();
      },
    ],
    'claims a restore that it never anchors': ['shard_missing', (log) => log.restore(2, HALF).segment()],
    "tells of a restore under a stranger's key": [
      'signature_invalid',
      (log) => {
        const [opening, ...rest] = log.restore(2, HALF).anchor(2).segment();
        const [line, stranger] = [JSON.parse(opening), new Signer('22'.repeat(32), log.signerOf(2).name)];
        line.shards[0].restored = { note: stranger.note([], BOB[0].time), key: stranger.key };
        return [JSON.stringify(line), ...rest];
      },
    ],
  };

  test.each(Object.entries(CHEATS))('a house that %s is caught', async (_, [code, cheat]) => {
    expect(codesOf(await replayLines(cheat(twoShards())))).toContain(code);
  });

  test('a shard that admits to lost writes replays, except from a state that has what it lost', async () => {
    const log = twoShards();
    const [before, size] = [log.segment(), log.top.length];
    log.restore(2, HALF).write(2, playOf('cy')).anchor(2);
    const restores = [{ from: 'casino.example/log/shard-2', size: HALF }];
    expect(await replayLines(log.segment())).toMatchObject({ findings: [], rounds: 7, restores });
    expect(await goOn(log.segment({ to: size }), log.segment({ from: size }))).toMatchObject({
      findings: [],
      rounds: 7,
    });
    const { findings } = await goOn(before, log.segment({ from: size }));
    expect(findings).toContainEqual(
      expect.objectContaining({ code: 'log_rewritten', message: expect.stringContaining('says that it lost writes') }),
    );
  });

  test("one shard's suspension does not bind another that has yet to copy it", async () => {
    const house = new House('suspends');
    const effectiveAt = shift(BOB[0].time, -120_000);
    const data = {
      changeId: house.id(),
      control: 'suspended',
      old: null,
      new: true,
      effectiveAt,
      by: { role: 'operator' },
    };
    house.write('wallet', '.', '.', { type: 'croupier.control.changed.v1', data, time: effectiveAt });
    const on = (shard) =>
      replayLines(
        new ShardedLog()
          .write(shard, house.log)
          .write(2, BOB)
          .anchor(2)
          .write(1, shard === 1 ? [] : ANN)
          .segment(),
      );
    expect((await on(1)).findings).toEqual([]);
    expect((await on(2)).findings).toMatchObject(Array(3).fill({ code: 'control_ignored', playerId: 'bob' }));
  });

  test('a receipt proves a round through the anchor', () => {
    const [log, { roundId }] = [twoShards(), BOB[HALF - 1].data];
    const [receipt, key] = [log.receipt(2, roundId), NoteKey.parse(log.signer.key)];
    expect(verifyRound(receipt, { key })).toMatchObject({ verdict: 'verified' });

    const faultOf = (changed) => verifyRound({ ...receipt, ...changed }, { key }).checks.log.detail;
    const forked = new ShardedLog()
      .write(1, ANN)
      .write(2, [...BOB, ...playOf('cy')])
      .anchor(2)
      .receipt(2, roundId);
    expect(faultOf({ anchor: undefined })).toBe('the receipt has events of another shard, and no anchor');
    expect(faultOf({ anchor: forked.anchor, events: forked.events })).toBe(
      'the anchor is not in the log that was signed',
    );
    expect(faultOf({ events: forked.events })).toMatch(/of shard 2 is not in the log that was signed/);
    expect(faultOf({ events: receipt.events.map((event) => ({ ...event, shard: 3 })) })).toMatch(/another shard's log/);
  });
});

describe('bets at a table from another shard', () => {
  const EVENTS = eventsIn(readFileSync('test/fixtures/export-tables-v1.jsonl', 'utf8'));
  const HONEST = { findings: [], rounds: 42, verified: 34, awaitingReveal: 8, inPlay: 0, voids: 2, oneSided: 0 };
  const END = shift(EVENTS.at(-1).time, 30_000);
  const is = (name) => (event) => event.type === `croupier.${name}.v1`;

  /** A real cluster's log, with all its players moved to shard 2. */
  function sides() {
    const events = structuredClone(EVENTS);
    for (const event of events) if (is('seat.taken')(event) || is('seat.refused')(event)) event.data.shard = 2;
    const [table, wallet] = [true, false].map((isTable) =>
      events.filter(({ partitionkey }) => (partitionkey === '..') === isTable),
    );
    return { table, wallet, bet: table.find(is('seat.ended')).data.roundId };
  }

  /** Each side is cut at these places, and the parts come in turn. */
  function woven({ table, wallet }, cuts: [number, number][]) {
    const log = new ShardedLog();
    let done = [0, 0];
    for (const cut of [...cuts, [Infinity, Infinity]]) {
      const next = done.map((size, i) => size + cut[i]);
      log.write(1, table.slice(done[0], next[0])).write(2, wallet.slice(done[1], next[1])).anchor(2, END);
      done = next;
    }
    return log;
  }

  const ORDERS: [string, [number, number][]][] = [
    ['the table first', []],
    ['the wallet first', [[0, Infinity]]],
  ];

  test('replay the same in whatever order the two sides come, and wherever the state is saved', async () => {
    const cuts = fc.array(fc.tuple(fc.nat(70), fc.nat(70)), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(cuts, async (some) => {
        const log = woven(sides(), some);
        const to = log.top.findIndex(({ shard }) => shard) + 1;
        expect(
          await goOn(log.segment({ to, completeAt: END }), log.segment({ from: to, completeAt: END })),
        ).toMatchObject(HONEST);
        expect((await replayLines(log.segment({ from: to, completeAt: END }), { partial: true })).findings).toEqual([]);
      }),
      { numRuns: 12, seed: 18, examples: [[[[0, 500]]], [[[500, 0]]]] },
    );
  });

  const drop = (events, roundId) =>
    events.splice(0, Infinity, ...events.filter(({ data }) => data.roundId !== roundId));
  const of = (events, name, roundId) => events.find((event) => is(name)(event) && event.data.roundId === roundId).data;
  const CHEATS: Record<string, [message: RegExp, cheat: (both: ReturnType<typeof sides>) => unknown]> = {
    'the wallet lacks': [/shard 2 has no stake for it/, ({ wallet, bet }) => drop(wallet, bet)],
    'the table lacks': [/the table has no ending for it/, ({ table, bet }) => drop(table, bet)],
    'was staked on other terms': [
      /not played as staked: params/,
      ({ wallet, bet }) => (of(wallet, 'bet.accepted', bet).params = { target: '77' }),
    ],
    'was paid otherwise': [
      /not paid as played: payout/,
      ({ wallet, bet }) => (of(wallet, 'round.settled', bet).payout = '7.000000'),
    ],
    'is seated for another shard': [/shard is 3, not 2/, ({ table, bet }) => (of(table, 'seat.taken', bet).shard = 3)],
  };

  describe.each(ORDERS)('with %s', (_order, cuts) => {
    test.each(Object.entries(CHEATS))('a bet that %s is caught', async (_, [message, cheat]) => {
      const both = sides();
      cheat(both);
      const { findings } = await replayLines(woven(both, cuts).segment({ completeAt: END }));
      expect(findings).toContainEqual(
        expect.objectContaining({ roundId: both.bet, message: expect.stringMatching(message) }),
      );
    });
  });

  test('a side that may be still to come is counted, and is no finding', async () => {
    const { table } = sides();
    const log = new ShardedLog().write(1, table).anchor(2, table[0].time);
    expect(await replayLines(log.segment())).toMatchObject({ findings: [], rounds: 0, oneSided: 34 });
  });

  test("live replay of each side alone has no finding, and the two sides' counts add up", () => {
    const { table, wallet } = sides();
    const [one, two] = [table, wallet].map((events, i) => {
      const replayer = new Replayer(undefined, i + 1);
      const texts = events.map((event, index) => toLogLine({ ...event, logindex: index }, index, event.partitionkey));
      const copies = texts.flatMap((text, index) => copyForTables(text, events[index].partitionkey) ?? []);
      const read = replayer.read({
        texts: [...texts, ...copies],
        places: [],
        copies: copies.map((_, n) => texts.length + n),
      });
      expect([...read.findings, ...replayer.overdue({ nowMs: Date.parse(END) + 1e7 }).findings]).toEqual([]);
      return read.totals;
    });
    for (const name of ['rounds', 'verified', 'awaitingReveal', 'inPlay', 'voids'])
      expect([name, one[name] + two[name]]).toEqual([name, HONEST[name]]);
  });

  test('a receipt has the stake from one log and the seat from the other', () => {
    const both = sides();
    const receipt = woven(both, []).receipt(2, both.bet);
    expect(new Set(receipt.events.map(({ shard }) => shard))).toEqual(new Set([2, undefined]));
    expect(verifyRound(receipt)).toMatchObject({ verdict: 'verified', checks: { settlement: { status: 'ok' } } });
  });
});
