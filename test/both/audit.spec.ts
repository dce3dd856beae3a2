import { AuditSummary, Receipt } from '@croupier/contracts';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { mines, untilAnswered } from '../support/api.js';
import { croupier } from '../support/cli.js';
import { base64, linesOf, pathOf, proofOf, Signer } from '../support/signed-log.js';
import { onCluster, useSystem } from '../support/system.js';
import { eventually, sleep, times } from '../support/wait.js';

const STARTS = 5;
const ORIGIN = 'casino.example/log';
const system = useSystem({
  env: {
    CROUPIER_LOG_ORIGIN: ORIGIN,
    CROUPIER_REDRIVE_SECONDS: '1',
    CROUPIER_CHECKPOINT_MS: '250',
    CROUPIER_REPLAY_THREADS: '3',
  },
});

const asAnyone = (path) => untilAnswered(() => system.api.call(`/v1/audit/${path}`, { token: null }));
const asAuditor = (path, body = undefined) =>
  system.api.call(`/v1/${path}`, { token: system.keys.CROUPIER_AUDITOR_KEY, body });
const exportTo = (out, ...flags) =>
  croupier(['export', '--url', system.api.urls[0], '--out', out, ...flags], system.asAuditor);
const replay = async (...args) => JSON.parse((await croupier(['replay', '--json', ...args])).stdout);
const summaryShows = (expected) =>
  eventually(async () => expect(AuditSummary.parse((await asAuditor('audit/summary')).body)).toMatchObject(expected));

/** Checkpoints that a witness has kept along the way. */
const kept = [];
const keepCheckpoint = async () => kept.push('--checkpoint', system.scratch.write((await asAnyone('checkpoint')).text));

let player;
let firstRound;

test('a log that has only the starts of its services exports and replays', async () => {
  await eventually(async () => expect(await system.audit()).toMatchObject({ rounds: 0, log: { size: STARTS } }));
  await keepCheckpoint();
});

test('the log, its key and its proofs are those that a second implementation makes', async () => {
  player = await system.api.player('1000');
  firstRound = (await player.bet()).body;
  // Asking for the range waits for a checkpoint, so each batch ends at one.
  for (let batch = 0; batch < 4; batch++) await times(15, () => player.bet()).then(() => asAuditor('audit/range'));
  const { text, events } = await system.export();
  const signer = new Signer(system.keys.CROUPIER_SIGNING_KEY, ORIGIN);
  const completeAt = /complete (\S+?Z)/.exec(text)[1];
  expect(text).toBe(`${signer.segment(events, { completeAt }).join('\n')}\n`);
  expect((await asAnyone('key')).text).toBe(`${signer.key}\n`);

  const lines = linesOf(events);
  for (const size of [1, 64, 65, 130, 257, lines.length]) {
    for (const index of new Set([0, Math.floor(size / 3), size - 1])) {
      const inclusion = await asAnyone(`proofs/inclusion?index=${index}&size=${size}`);
      expect(inclusion.body).toEqual({ index, size, hashes: base64(pathOf(index, lines.slice(0, size))) });
      const consistency = await asAnyone(`proofs/consistency?from=${index + 1}&to=${size}`);
      expect(consistency.body.hashes).toEqual(base64(proofOf(index + 1, lines.slice(0, size))));
    }
  }
  await keepCheckpoint();
});

test.each([
  ['proofs/inclusion?index=5&size=5', 'index'],
  ['proofs/inclusion?index=0&size=99999999', 'size'],
  ['proofs/inclusion?index=-1&size=5', 'index'],
  ['proofs/consistency?from=6&to=5', 'from'],
  ['proofs/consistency?from=1', 'to'],
  ['export?from=yesterday', 'from'],
  ['export?from=9&to=3', 'from'],
  ['export?limit=0', 'limit'],
])('%s is refused for its %s', async (path, field) => {
  expect((await asAuditor(`audit/${path}`)).body).toMatchObject({ status: 400, field });
});

test("the auditor's key reads the audit and changes nothing, and a player reads only its own receipt", async () => {
  const refused = [
    asAuditor('sessions', { playerId: 'ann' }),
    asAuditor('players/ann/deposits', { amount: '1', currency: 'USD' }),
    asAuditor('seeds/retirements', {}),
    asAuditor('rounds', {}),
    ...['audit/findings', 'audit/summary', 'audit/range', 'seeds/retirements'].map((path) => player.get(path)),
  ];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual(Array(8).fill(403));
  expect((await asAuditor(`rounds/${firstRound.id}/receipt`)).status).toBe(200);
  expect((await (await system.api.player()).get(`rounds/${firstRound.id}/receipt`)).status).toBe(404);
});

test("closing a period retires idle players' seeds, once no round is open, and their receipts then verify", async () => {
  const key = (await asAnyone('key')).text;
  const verdict = async () => {
    const receipt = Receipt.parse((await player.get(`rounds/${firstRound.id}/receipt`)).body);
    const { stdout } = await croupier([
      'verify',
      '--round',
      system.scratch.write(JSON.stringify(receipt, null, 2)),
      '--key',
      key,
      '--json',
    ]);
    return JSON.parse(stdout).verdict;
  };
  const [busy, unused] = [await system.api.player(), await system.api.player()];
  const open = (await busy.bet(mines({ mines: 1 }))).body;
  const seedsOf = async (who) => (await who.get('seeds')).body;
  const [before, unusedBefore] = [await seedsOf(player), await seedsOf(unused)];
  expect(await verdict()).toBe('partial');
  await summaryShows({ rounds: 62, houseSeeded: 0, awaitingReveal: 61, inPlay: 1 });

  const close = (body) => system.api.call('/v1/seeds/retirements', { body });
  expect((await close({ before: '2999-01-01T00:00:00Z' })).body).toMatchObject({ status: 400, field: 'before' });
  expect((await close({})).status).toBe(201);
  await summaryShows({
    verified: 0,
    houseSeeded: 61,
    awaitingReveal: 0,
    findingCount: 0,
    returns: [{ game: 'dice', rounds: 61, exact: '0.989901' }],
  });
  expect(await seedsOf(player)).toMatchObject({
    serverSeedHash: before.nextServerSeedHash,
    clientSeedBy: 'house',
    nextNonce: 0,
  });
  expect(await verdict()).toBe('verified');
  expect((await asAuditor('seeds/retirements')).body.remaining).toBe(1);
  expect((await seedsOf(busy)).serverSeedHash).toBe(open.serverSeedHash);

  await busy.finish(open);
  await summaryShows({ houseSeeded: 62, inPlay: 0 });
  expect((await asAuditor('seeds/retirements')).body.remaining).toBe(0);
  expect(await seedsOf(unused)).toEqual(unusedBefore);
});

test('an export goes by range, in compressed segments, and on from where it stopped', async () => {
  const [folder, state] = [system.scratch.path('segments'), system.scratch.path('state')];
  expect((await exportTo(folder, '--segment', '60', '--gzip', '--to', '200')).status).toBe(0);
  const first = await replay(folder, '--state', state);
  expect(first).toMatchObject({ ok: true, houseSeeded: 0 });
  expect(first.log.size).toBeGreaterThanOrEqual(200);

  const [oldest, ...others] = readdirSync(folder);
  const bytes = readFileSync(join(folder, oldest));
  rmSync(join(folder, others.at(-1)));
  expect((await exportTo(folder, '--segment', '60', '--gzip')).stderr).not.toContain(oldest);
  expect(readFileSync(join(folder, oldest))).toEqual(bytes);
  expect(await replay(folder, '--state', state)).toMatchObject({ ok: true, houseSeeded: 62, skipped: first.log.size });

  await system.api.call('/v1/audit/range');
  const since = new Date().toISOString();
  await player.bet();
  const recent = system.scratch.path('recent.jsonl.gz');
  await exportTo(recent, '--from', since);
  expect(await replay(recent, '--partial')).toMatchObject({ ok: true, rounds: 1, events: 5 });
});

test('an auditor that is killed under load leaves one log, with every event once', async () => {
  let playing = true;
  const bets = (async () => {
    for (let key = 0; playing; key++) await untilAnswered(() => player.bet(undefined, `load ${key}`));
  })();
  await keepCheckpoint();
  await system.crash(/auditor/);
  await keepCheckpoint();
  playing = false;
  await bets;
  const { file } = await system.export();
  expect(await replay(file, ...kept)).toMatchObject({
    ok: true,
    rounds: 1 + (await player.history('limit=200')).length,
  });
});

/** Frozen inside a transaction, a signer would lose its session and give up before it met the fence. */
const freezeBetweenAppends = (pid) =>
  eventually(async () => {
    process.kill(pid, 'SIGCONT');
    await sleep(100);
    process.kill(pid, 'SIGSTOP');
    // For what it has already sent to arrive.
    await sleep(100);
    const appending = `SELECT pid FROM pg_locks WHERE relation = 'audit.head'::regclass AND mode = 'RowShareLock'`;
    expect(await system.withDatabase((database) => database.query(appending))).toEqual([]);
  });

if (onCluster) {
  test('a signer that freezes loses the log to another, and on its return does not fork it', async () => {
    const second = await system.serveAnother('auditor');
    const first = system.manifest.pids['auditor-1'];
    const signer = () =>
      system.withDatabase(async (database) => (await database.query('SELECT signer, size FROM audit.head'))[0]);
    try {
      const before = await signer();
      await freezeBetweenAppends(first);
      await times(20, () => player.bet());
      await eventually(async () => expect((await signer()).size).toBe(before.size + 100));
      expect((await signer()).signer).not.toBe(before.signer);
      process.kill(first, 'SIGCONT');
      await times(20, () => player.bet());
      await eventually(() => expect(system.logs).toContain('another auditor has taken over'));
      await keepCheckpoint();
    } finally {
      process.kill(first, 'SIGCONT');
      await second.stop();
    }
    expect(await replay((await eventually(() => system.export())).file, ...kept)).toMatchObject({ ok: true });
  });
}

test('a pair is retired when it reaches the maximum age', async () => {
  const { serverSeedHash } = (await player.get('seeds')).body;
  await system.withDatabase((database) =>
    database.query(`UPDATE seeds.pairs SET first_used_at = now() - interval '31 days' WHERE server_seed_hash = $1`, [
      serverSeedHash,
    ]),
  );
  await eventually(async () => expect((await player.get(`seeds/${serverSeedHash}`)).body.status).toBe('revealed'));
});

const sql = (...statements) =>
  system.withDatabase(async (database) => {
    for (const statement of statements) await database.query(statement);
  });

test('reconcile finds a balance that was edited in the database, and rebuild puts every table right', async () => {
  const open = await player.survivedOnce();
  const before = await player.balance();
  await system.withStore(async () => {
    await sql(
      `UPDATE wallet.accounts SET available = available + 5, house = house - 5 WHERE player_id = '${player.id}'`,
      'DELETE FROM wallet.open_stakes',
      'DELETE FROM engine.pair_tallies',
      'UPDATE engine.open_rounds SET step = 9',
      'ALTER TABLE wallet.events DISABLE TRIGGER append_only',
      'UPDATE wallet.events SET sequence = 99 WHERE position = 1',
      'ALTER TABLE wallet.events ENABLE TRIGGER append_only',
    );
    const { status, differences } = await system.onStore('reconcile');
    const fault = expect.stringContaining(
      `available is ${before.available + 5n}, but the events give ${before.available}`,
    );
    expect([status, differences]).toEqual([
      1,
      expect.arrayContaining([{ table: 'wallet.accounts', row: `${player.id} USD`, fault }]),
    ]);
    const tables = [
      'wallet.events',
      'wallet.accounts',
      'wallet.open_stakes',
      'seeds.pairs',
      'engine.open_rounds',
      'engine.pair_tallies',
    ];
    expect([...new Set(differences.map(({ table }) => table))]).toEqual(tables);
    expect(await system.onStore('rebuild')).toMatchObject({
      status: 0,
      rebuilt: { 'wallet.accounts': 1 },
      differences: [],
    });
  });
  expect(await player.balance()).toEqual(before);
  await player.finish(open);
  expect((await player.rotate()).status).toBe(201);
  await system.audit();
});

test('a balance that is edited and then bet from is a finding: in the API, the log and a metric', async () => {
  await sql(`UPDATE wallet.accounts SET available = available + 5, house = house - 5 WHERE player_id = '${player.id}'`);
  const { body: round } = await untilAnswered(() => player.bet(undefined, 'after the edit'));
  await summaryShows({ findingCount: 1 });
  const { items, next } = (await asAuditor('audit/findings')).body;
  expect(items).toMatchObject([
    { code: 'balance_mismatch', roundId: round.id, playerId: player.id, at: expect.stringMatching(/^event \d+$/) },
  ]);
  expect((await asAuditor(`audit/findings?after=${next}`)).body).toEqual({ items: [], next });
  expect(system.logs).toMatch(/"level":"error".*balance_mismatch/);
  const metrics = onCluster ? system.manifest.probes['auditor-1'] : system.api.urls[0];
  await eventually(async () =>
    expect(await (await fetch(`${metrics}/metrics`)).text()).toContain('croupier_audit_stored_findings{shard="1"} 1\n'),
  );
});

test('events that are edited in the database differ from the signed log, and nothing is rebuilt from them', async () => {
  const key = (await asAnyone('key')).text;
  // The event that is deleted must be in the log by then.
  await untilAnswered(() => asAuditor('audit/range'));
  await system.withStore(async () => {
    await sql(
      'ALTER TABLE wallet.events DISABLE TRIGGER append_only',
      `UPDATE wallet.events SET data = replace(data::text, '"1000.', '"9000.')::json WHERE stream = '${player.id}' AND version = 1`,
      `DELETE FROM wallet.events WHERE position = (SELECT max(position) FROM wallet.events)`,
    );
    const { status, rebuilt, differences } = await system.onStore('rebuild', '--key', key);
    expect([status, rebuilt]).toEqual([1, undefined]);
    expect(differences).toMatchObject([
      { table: 'wallet.events', row: `${player.id}/1`, fault: `it differs from event ${STARTS} of the log` },
      { fault: expect.stringContaining('it is missing') },
    ]);
  });
  await eventually(async () =>
    expect((await asAuditor('audit/findings')).body.items.at(-1).code).toBe('source_changed'),
  );
  expect((await asAuditor(`audit/export?to=${STARTS + 1}`)).text).toContain('"amount":"1000.000000"');
});
