/** One proof over two real shards. The tests are steps, and each goes on from the one before. */
import { verifyRound } from '@croupier/audit';
import { markLostWrites } from '@croupier/auditor';
import { PlayerClient } from '@croupier/client';
import { readFileSync, writeFileSync } from 'node:fs';
import { untilAnswered } from '../support/api.js';
import { croupier } from '../support/cli.js';
import { rootOf, Signer } from '../support/signed-log.js';
import { System } from '../support/system.js';
import { cashOut, crash, ended, tableHost } from '../support/table-host.js';
import { eventually } from '../support/wait.js';
import { useWitnesses } from '../support/witnesses.js';

const SECRET = '44'.repeat(32);
const signer = new Signer(SECRET);
const [witnesses, system] = [useWitnesses(), new System({ shards: 2 })];
const { scratch } = system;
const [policy, folder, state] = ['policy', 'segments', 'state'].map(scratch.path);
const TRUST = ['--key', signer.key, '--policy', policy];
/** Ann is on shard 1, and the others on shard 2. */
let ann, bob, cyd, brand;

const read = async (path) => (await untilAnswered(() => system.api.call(`/v1/${path}`))).body;
const weigh = (shard, weight) => untilAnswered(() => system.api.call(`/v1/shards/${shard}`, { body: { weight } }));
const bet = async (player, terms = undefined, key = crypto.randomUUID()) =>
  (await untilAnswered(() => player.bet(terms, key))).body;
const receiptOf = async (player, { id }) => (await untilAnswered(() => player.get(`rounds/${id}/receipt`))).body;
const exportTo = (out, ...flags) =>
  croupier(['export', '--url', system.api.urls[0], '--out', out, ...flags], system.asAuditor);

async function checked(...args) {
  const { status, stdout } = await croupier([...args, ...TRUST, '--json']);
  return { status, ...JSON.parse(stdout) };
}

beforeAll(async () => {
  writeFileSync(policy, `${await witnesses.startOurs('one', signer.key)}\nquorum one\n`);
  system.options.env = {
    CROUPIER_SIGNING_KEY: SECRET,
    CROUPIER_LOG_ORIGIN: signer.name,
    CROUPIER_WITNESS_POLICY: policy,
    CROUPIER_TABLE_BETTING_MS: '6000',
    CROUPIER_TABLE_OUTAGE_MS: '20000',
    CROUPIER_REPLY_TIMEOUT_MS: '5000',
  };
  await system.start();
  await weigh(2, 0);
  ann = await system.api.player();
  await weigh(2, 1);
  await weigh(1, 0);
  brand = await system.api.brand();
  [bob, cyd] = [await system.api.player(), await brand.api.player()];
});

afterAll(async () => {
  await system.stop();
  scratch.remove();
  expect(system.api?.contract.breaches ?? []).toEqual([]);
});

test("a receipt of shard 2 is proved up to the checkpoint that the witness has cosigned, for the round's own brand", async () => {
  const round = await bet(cyd);
  await cyd.rotate();
  const receipt = await receiptOf(cyd, round);
  expect(receipt).toMatchObject({ checkpoint: { key: signer.key }, events: Array(8).fill({ shard: 2 }) });
  expect(JSON.parse(receipt.anchor.line).key).toBe(signer.named(`${signer.name}/shard-2`).key);
  expect(await checked('verify', '--round', scratch.write(JSON.stringify(receipt)))).toMatchObject({
    status: 0,
    verdict: 'verified',
    checks: { log: { status: 'ok' }, witnesses: { status: 'ok' } },
  });

  const path = `/v1/rounds/${round.id}/receipt`;
  expect((await brand.api.call(path)).body.events).toHaveLength(8);
  expect((await bob.get(`rounds/${round.id}/receipt`)).status).toBe(404);
  expect((await brand.api.call(`/v1/rounds/${(await bet(bob)).id}/receipt`)).status).toBe(404);
  for (const route of ['export', 'range', 'findings', 'summary'])
    expect((await brand.api.call(`/v1/audit/${route}`)).status).toBe(403);
});

test('the client checks a pair of shard 2 against the log', async () => {
  const client = new PlayerClient({ url: system.api.urls[0], token: bob.token });
  await client.bet({ game: 'dice', amount: '1', currency: 'USD', params: { target: '50', condition: 'above' } });
  expect((await client.rotate()).check).toMatchObject({ verified: 1, faults: [], isInLog: true, isCertified: true });
});

test('a Crash bet from shard 2 has a receipt with both logs, and none of the other players', async () => {
  await tableHost(system).deal([[1.3, 1.5]]);
  const players = [ann, bob, cyd];
  const bets = await Promise.all(players.map((player, i) => bet(player, crash(i === 1 ? {} : { target: '1.10' }))));
  await eventually(async () => expect((await cashOut(bob, bets[1])).status).toBe(200));
  for (const [i, player] of players.entries()) await ended(player, bets[i]);

  const receipt = await receiptOf(bob, bets[1]);
  expect(receipt.events.filter(({ shard }) => shard === 2).map(({ line }) => JSON.parse(line).type)).toEqual([
    'croupier.bet.accepted.v1',
    'croupier.round.settled.v1',
  ]);
  expect(verifyRound(receipt)).toMatchObject({ verdict: 'verified' });
  expect(JSON.stringify(receipt)).not.toMatch(new RegExp(`${ann.id}|${cyd.id}`));
});

test('an export has both shards, replays in segments from a saved state, and agrees with live replay', async () => {
  expect(await exportTo(folder, '--segment', '20')).toMatchObject({ status: 0 });
  expect(await checked('replay', folder, '--state', state)).toMatchObject({ status: 0, rounds: 6, oneSided: 0 });
  await Promise.all([bet(ann), bet(bob)]);
  expect(await exportTo(folder, '--segment', '20')).toMatchObject({ status: 0 });
  const report = await checked('replay', folder, '--state', state, '--workers', '2');
  expect(report).toMatchObject({ status: 0, findings: [], rounds: 8, inPlay: 0, shards: [{ shard: 1 }, { shard: 2 }] });

  const { text } = await system.export();
  const ofShard = [...text.matchAll(/"shard":2\}\n([^]*?)\n\{"type":"croupier\.shard\.v1"/g)].flatMap(([, lines]) =>
    lines.split('\n'),
  );
  expect(rootOf(ofShard.slice(0, report.shards[1].size)).toString('base64')).toBe(report.shards[1].rootHash);

  const { rounds, verified, houseSeeded, awaitingReveal, inPlay, returns } = report;
  await eventually(async () => {
    const live = { rounds, verified, houseSeeded, awaitingReveal, inPlay, returns, findingCount: 0 };
    expect(await read('audit/summary')).toMatchObject(live);
  });
  const reconciled = await system.onStore('reconcile', '--key', signer.key);
  expect(reconciled).toMatchObject({ status: 0, ok: true });
});

test("a range of times has shard 2's events of those times", async () => {
  const from = new Date().toISOString();
  const round = await bet(bob);
  const file = scratch.path('range');
  expect(await exportTo(file, '--from', from, '--to', new Date().toISOString())).toMatchObject({ status: 0 });
  expect(readFileSync(file, 'utf8')).toMatch(new RegExp(`round.settled.*${round.id}`));
  const { status, shards } = await checked('replay', file, '--partial');
  expect([status, shards[1].from > 0]).toEqual([0, true]);
});

test("while shard 2 is frozen, shard 1's players get receipts, and an export fails", async () => {
  await system.whileFrozen(2, async () => {
    const round = await bet(ann);
    expect(verifyRound(await receiptOf(ann, round))).toMatchObject({ checks: { log: { status: 'ok' } } });
    expect((await read(`rounds/${round.id}/receipt`)).roundId).toBe(round.id);
    expect(await exportTo(scratch.path('frozen'))).toMatchObject({ status: 2, stderr: expect.stringContaining('503') });
  });
});

test('a shard whose log goes back is a finding and is not anchored, until it admits to the loss', async () => {
  const TABLES = ['head', 'blocks', 'subtrees', 'open_rounds', 'live_replay', 'players', 'claims', 'reveals'];
  const onShard = (statements) =>
    system.withDatabase(
      (database) =>
        database.transaction(async (sql) => {
          await sql.query(`LOCK ${TABLES.map((table) => `audit.${table}`).join()} IN EXCLUSIVE MODE`);
          for (const statement of statements) await sql.query(statement);
        }),
      2,
    );
  await onShard(TABLES.map((table) => `CREATE TABLE public.kept_${table} AS TABLE audit.${table}`));
  const lost = await receiptOf(bob, await bet(bob));
  await onShard(
    TABLES.flatMap((table) => [
      `ALTER TABLE audit.${table} DISABLE TRIGGER ALL`,
      `DELETE FROM audit.${table}`,
      `INSERT INTO audit.${table} TABLE public.kept_${table}`,
    ]),
  );
  const finding = { code: 'log_rewritten', message: expect.stringContaining("shard 2's log has gone back") };
  await eventually(async () => expect((await read('audit/findings')).items).toMatchObject([finding]));
  const byIndex = await system.api.call(`/v1/audit/export?to=${lost.anchor.index + 1}`);
  expect(byIndex.body).toMatchObject({ status: 503, detail: expect.stringContaining('lacks events') });

  await system.withDatabase(markLostWrites, 2);
  await system.crashShard(2);
  const receipt = await receiptOf(bob, await bet(bob));
  expect(verifyRound(receipt)).toMatchObject({
    checks: { log: { status: 'ok' } },
    notes: expect.arrayContaining([expect.stringContaining('lost writes')]),
  });
  expect(await checked('replay', (await system.export()).file)).toMatchObject({
    status: 0,
    rounds: 12,
    restores: [{ from: `${signer.name}/shard-2` }],
  });
});

test("the findings of both shards come on one cursor, which goes on from before the second's", async () => {
  const { next } = await read('audit/findings');
  const finding = { code: 'rules_broken', message: 'as live replay stores one', playerId: `${brand.id}\x1f${cyd.id}` };
  const insert = 'INSERT INTO audit.findings (identity, finding) VALUES (gen_random_uuid(), $1::text::json)';
  await system.withDatabase((database) => database.query(insert, [JSON.stringify(finding)]), 2);
  const page = await read(`audit/findings?after=${next}`);
  expect(page.items).toMatchObject([{ ...finding, brand: brand.id, playerId: cyd.id }]);
  expect(await read(`audit/findings?after=${page.next}`)).toEqual({ items: [], next: page.next });
});
