import { commitmentOf } from '@croupier/fairness';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ACCEPTED } from '../formats/accepted.js';
import { asyncApiBreaks, openApiBreaks } from '../formats/compare-documents.js';
import { clockAt, FORMATS, unpack } from '../formats/stored.js';
import { DICE, untilAnswered } from '../support/api.js';
import { croupier } from '../support/cli.js';
import { useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

const FEED = /^\/v1\/(ledger|settlements)/;
const CHANGES = /^\/v1\/controls\/changes/;

async function replay(...args) {
  return JSON.parse((await croupier(['replay', ...args, '--workers', '1', '--json'])).stdout);
}

describe.each(readdirSync(FORMATS).filter(Number))('format %s', (format) => {
  const fileOf = (name) => join(FORMATS, format, name);
  const stored = (name) => JSON.parse(readFileSync(fileOf(name), 'utf8'));
  const { reopenAt, answers } = stored('answers.json');
  const exported = gunzipSync(readFileSync(fileOf('export.jsonl.gz'))).toString();
  const env = clockAt(reopenAt);
  const answerTo = (start) => answers.find(({ path }) => path.startsWith(start))?.answer;

  beforeAll(() => unpack(fileOf('data.tar.br'), system.folder));
  const system = useSystem({ env });
  const playerOf = (id) => system.api.player(null, id);

  test('the API and the events have changed only in ways that its clients can bear', async () => {
    const asyncApi = (await system.api.call('/docs/asyncapi.json')).body;
    const breaks = [
      ...openApiBreaks(stored('openapi.json'), system.api.contract.openApi),
      ...asyncApiBreaks(stored('asyncapi.json'), asyncApi),
    ];
    expect(breaks.filter((fault) => !ACCEPTED.some((accepted) => accepted.test(fault)))).toEqual([]);
  });

  test('its export replays clean, and fits the schemas of today', async () => {
    system.api.contract.checkExport(exported);
    expect(await replay(fileOf('export.jsonl.gz'))).toMatchObject({ ok: true, findings: [], inPlay: 2, voids: 1 });
  });

  test('its data folder opens, and gives every answer that it gave then, to reads and to repeated requests', async () => {
    const tokens = { ann: (await playerOf('ann')).token, bob: (await playerOf('bob')).token };
    for (const { path, as, body, key, answer } of answers) {
      const again = await untilAnswered(() => system.api.call(path, { token: tokens[as], body, key }));
      // A feed's cursor also moves past events that are not of the feed, such as a service's start.
      const moved = (FEED.test(path) || CHANGES.test(path)) && { next: expect.any(String) };
      expect({ path, answer: again.body }).toMatchObject({ path, answer: moved ? { ...answer, ...moved } : answer });
    }
    const { next } = answers.find(({ path }) => CHANGES.test(path)).answer;
    expect((await system.api.call(`/v1/controls/changes?after=${next}`)).body.items).toEqual([]);
  });

  test('its limits hold, its open board is played on, and its seed is revealed as committed', async () => {
    const ann = await playerOf('ann');
    expect((await (await playerOf('bob')).bet({ ...DICE, amount: '401' })).body.code).toBe('stake_out_of_range');
    expect((await ann.bet({ ...DICE, amount: '300' })).body.code).toBe('limit_reached');

    const [board] = await ann.history('status=open');
    const { body: moved } = await ann.act(board, { type: 'reveal', tile: 1 });
    const ended = await ann.finish(moved);
    expect(ended.status).toBe('settled');
    expect(ended.moves.slice(0, 2).map(({ action, by }) => [action.tile, by])).toEqual([
      [0, 'player'],
      [1, 'player'],
    ]);
    expect((await ann.bet()).body).toMatchObject({ serverSeedHash: board.serverSeedHash, nonce: board.nonce + 1 });
    expect(commitmentOf((await ann.rotate()).body.revealed.serverSeed)).toBe(board.serverSeedHash);
  });

  test("its feeds go on from the cursors that they gave, and no new record's id is of the old form", async () => {
    const feeds = answers.filter(({ path }) => FEED.test(path));
    expect(feeds).not.toEqual([]);
    for (const { path, answer } of feeds) {
      const { items } = (await system.api.call(`${path.split('?')[0]}?after=${answer.next}`)).body;
      const last = answer.items.findLast(({ playerId }) => playerId === 'ann');
      expect(items[0]).toMatchObject({
        playerId: 'ann',
        sequence: last.sequence + 1,
        id: expect.stringMatching(/^ann\/\d+-/),
      });
    }
  });

  // Earlier formats have no brand.
  const grant = answerTo('/v1/players/cleo/free-rounds')?.items[0];
  if (grant) {
    test("its brand's key still works, and its grant has the rounds that were left", async () => {
      const { key } = answers.find(({ path, body }) => path === '/v1/brands' && body).answer;
      const { token } = (await system.api.call('/v1/sessions', { token: key, body: { playerId: 'cleo' } })).body;
      const { body: round } = await system.api.call('/v1/rounds', { token, body: { ...DICE, freeRoundsId: grant.id } });
      expect(round).toMatchObject({ brand: grant.brand, status: 'settled', freeRoundsId: grant.id });
      expect((await system.api.call('/v1/free-rounds', { token })).body.items).toMatchObject([{ remaining: 1 }]);
    });
  }

  test('its log goes on from its last checkpoint, and replays clean', async () => {
    const { note, key } = JSON.parse(exported.trimEnd().split('\n').at(-1));
    const pins = ['--key', key, '--checkpoint', system.scratch.write(note)];
    expect(await replay((await system.export()).file, ...pins)).toMatchObject({ ok: true, findings: [], inPlay: 1 });
  });

  test('its live replay goes on, and counts what a replay of the whole log does', async () => {
    const { events, rounds, verified, houseSeeded, awaitingReveal, inPlay } = await replay(
      (await system.export()).file,
    );
    await eventually(async () => {
      const { body: live } = await system.api.call('/v1/audit/summary');
      expect(live).toMatchObject({ events, rounds, awaitingReveal, inPlay, findingCount: 0 });
      // Its stored state may not say who chose a client seed.
      expect(live.verified + live.houseSeeded).toBe(verified + houseSeeded);
      expect(live.verified - live.unattributed).toBeLessThanOrEqual(verified);
    });
  });

  test('as a backup, it can be recovered from, and reconciles clean', async () => {
    await system.stop();
    const onFolder = (...command) => croupier([...command, '--data-dir', system.folder], env);
    expect(await onFolder('recover', '--reason', 'a test')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(`refunded +1\nplayers with new seeds +${grant ? 3 : 2}\n.*new origin.*\nOK`),
    });
    expect(await onFolder('reconcile')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^OK/) });
  });

  test('its streams, and its count of seed pairs, go on past 2^31', async () => {
    const nearly = 2 ** 31 - 2;
    await system.withDatabase(async (database) => {
      const [id, problem] = ['00000000-0000-8000-8000-000000000001', { code: 'suspended', detail: 'a test' }];
      for (const [schema, type, data] of [
        ['wallet', 'bet.refused', { roundId: id, game: 'dice', params: {}, amount: '1', currency: 'USD', problem }],
        ['seeds', 'rotation.refused', { attemptId: id, serverSeedHash: '0'.repeat(64) }],
      ]) {
        await database.query(`INSERT INTO ${schema}.events (stream, version, type, time, data)
          SELECT 'ann', ${nearly}, 'croupier.${type}.v1', max(time), '${JSON.stringify(data)}' FROM ${schema}.events`);
      }
      await database.query(`UPDATE seeds.pairs SET ordinal = ordinal + ${nearly - 2} - (
        SELECT max(ordinal) FROM seeds.pairs WHERE player_id = 'ann') WHERE player_id = 'ann'`);
    });
    await system.start();
    const ann = await playerOf('ann');
    for (let turn = 0; turn < 4; turn++) expect((await ann.rotate()).status).toBe(201);
    const { body: round } = await ann.bet();
    const { items } = (await system.api.call('/v1/ledger?limit=200')).body;
    expect(items.at(-1)).toMatchObject({ roundId: round.id, id: expect.stringContaining(`ann/${2 ** 31}-`) });
    const drawn = (await system.export()).events.findLast(({ type }) => type === 'croupier.nonce.drawn.v1');
    expect([drawn.data.roundId, drawn.streamversion > 2 ** 31]).toEqual([round.id, true]);
  });
});
