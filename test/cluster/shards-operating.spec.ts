/** The drill for docs/operators/shards.md. The tests are in order, and each goes on from the one before. */
import { Children, freePort, postgresFolder, run, startCluster } from '@croupier/cluster';
import { KafkaBus, LEDGER, Requester } from '@croupier/messaging';
import { ChainKeeper } from '@croupier/seed-service';
import { Settings } from '@croupier/settings';
import { connectPostgres } from '@croupier/storage';
import { log } from '@croupier/telemetry';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mines, untilAnswered, usd } from '../support/api.js';
import { cleanEnvironment, croupier, scratchFolder } from '../support/cli.js';
import { readAllTopics } from '../support/kafka.js';
import { BREAK_ACCOUNTS, MEND_ACCOUNTS } from '../support/parked.js';
import { apiAt } from '../support/serve.js';
import { newDatabase, prefixOn, SHARED_BROKERS } from '../support/shared-servers.js';
import { eventually } from '../support/wait.js';

const SERVICES = ['wallet', 'seed-service', 'game-engine', 'auditor'];
const KAFKA = { KAFKA_BROKERS: SHARED_BROKERS, CROUPIER_TOPIC_PREFIX: prefixOn(SHARED_BROKERS) };
const SETTINGS = {
  ...KAFKA,
  CROUPIER_TOPIC_PARTITIONS: '1',
  CROUPIER_DRAND_URL: 'off',
  // A table's round waits for the test to end it, however slow the machine is.
  CROUPIER_TABLE_BETTING_MS: '300000',
  CROUPIER_TABLE_OUTAGE_MS: '60000',
  CROUPIER_TABLE_PAUSE_MS: '0',
};

const [scratch, children] = [scratchFolder(), new Children()];
const folder = scratch.path('data');
let cluster, api;
/** Ann is on shard 1, and Bob on shard 2. */
let ann, bob;

const urlOf = (shard) => cluster.shards[shard - 1].databaseUrl;
const everyShard = () => ({ ...KAFKA, DATABASE_URL: urlOf(1), CROUPIER_SHARD_2_DATABASE_URL: urlOf(2) });
const refusal = (text) => ({ status: 2, stderr: expect.stringContaining(text) });
const call = (path, body = undefined) => untilAnswered(() => api.call(`/v1/${path}`, { body }));
const read = async (player, path) => (await untilAnswered(() => player.get(path))).body;
const bet = async (player, terms = undefined, key: string = randomUUID()) =>
  (await untilAnswered(() => player.bet(terms, key))).body;
const crash = (params = {}) => ({ game: 'crash', amount: '1', currency: 'USD', params });
const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function command(args, env: object = everyShard()) {
  const { status, stdout, stderr } = await croupier([...args, '--json'], env);
  return { status, stderr, ...(stdout && { result: JSON.parse(stdout) }) };
}

const shards = (...args) =>
  command(['shards', ...args, '--url', cluster.urls[0]], { CROUPIER_OPERATOR_KEY: cluster.operatorKey });

const recover = (shard, file, env = everyShard()) =>
  command(
    ['recover', '--shard', `${shard}`, '--reason', 'a drill', '--lost', scratch.path(file), '--data-dir', folder],
    env,
  );

async function onDatabase(shard, work) {
  const database = connectPostgres(urlOf(shard));
  return work(database).finally(() => database.close());
}

const sql = (shard, text) => onDatabase(shard, (database) => database.query(text));
const playersOn = async (shard) =>
  (await sql(shard, 'SELECT player_id AS id FROM wallet.accounts ORDER BY 1')).map(({ id }) => id);

async function placedOn(shard, id, funds = '100') {
  await call(`shards/${shard}`, { weight: 1 });
  await call(`shards/${3 - shard}`, { weight: 0 });
  return api.player(funds, id);
}

const tableWith = (state) => eventually(async () => expect((await call('tables/crash')).body).toMatchObject(state));

/** Its clock seems to have been silent, so the outage rule ends the round. */
async function endTableRound(number) {
  await sql(1, `UPDATE engine.tables SET heard_at = 'epoch' WHERE game = 'crash'`);
  await tableWith({ number: number + 1, phase: 'betting' });
}

const ended = (player, { id }) =>
  eventually(async () => {
    const round = await read(player, `rounds/${id}`);
    expect(['settled', 'void']).toContain(round.status);
    return round;
  });

const onLedgerTopic = async () =>
  (await readAllTopics(SHARED_BROKERS))
    .filter(({ topic }) => topic === LEDGER.name)
    .map(({ value }) => JSON.parse(value));

const published = (...references) =>
  eventually(async () =>
    expect((await onLedgerTopic()).map(({ reference }) => reference)).toEqual(expect.arrayContaining(references)),
  );

/** Gives the function that stops the shard's services, and takes its database back to now. */
async function backUp(shard) {
  const [file, flags] = [scratch.path(`backup-${shard}`), ['--dbname', urlOf(shard)]];
  await run(join(postgresFolder(), 'pg_dump'), [...flags, '--format=custom', '--file', file]);
  return async () => {
    await Promise.all(cluster.shards[shard - 1].processes.map((name) => children.remove(name)));
    await sql(shard, 'DROP SCHEMA wallet, seeds, engine, audit CASCADE');
    await run(join(postgresFolder(), 'pg_restore'), [...flags, '--single-transaction', file]);
  };
}

async function replay() {
  const file = scratch.write('');
  const exporting = ['export', '--url', cluster.urls[0], '--out', file];
  await eventually(async () =>
    expect(await croupier(exporting, { CROUPIER_AUDITOR_KEY: cluster.auditorKey })).toMatchObject({ status: 0 }),
  );
  return (await command(['replay', file], {})).result;
}

const start = (shard) => Promise.all(SERVICES.map((service) => cluster.serve(service, 1, shard)));

beforeAll(async () => {
  log.level = 'silent';
  cluster = await startCluster(children, {
    port: await freePort(),
    folder,
    replicas: 1,
    environment: { ...cleanEnvironment, ...SETTINGS },
    running: { databaseUrls: [await newDatabase(), await newDatabase()], brokers: SHARED_BROKERS },
  });
  api = await apiAt(cluster.urls[0], cluster.operatorKey);
  ann = await api.player('100', 'ann');
});

afterAll(async () => {
  await children.stop();
  scratch.remove();
  expect(api?.contract.breaches ?? []).toEqual([]);
});

test('a request to a shard with no topics fails alone', async () => {
  const bus = await KafkaBus.connect({ brokers: [SHARED_BROKERS], prefix: KAFKA.CROUPIER_TOPIC_PREFIX });
  const requester = await Requester.start(bus, 30_000);
  try {
    const answers = await Promise.all([1, 2, 1].map((shard) => requester.of(shard).query('wallet', 'ping', {})));
    expect(answers).toEqual([{ value: true }, { queued: false }, { value: true }]);
  } finally {
    await requester.stop();
    await bus.close();
  }
});

test('a shard is added to the running deployment, but only once it runs', async () => {
  expect(await shards('add')).toMatchObject(refusal('shard: has no topics'));
  const second = { ...SETTINGS, CROUPIER_SHARD: '2', DATABASE_URL: urlOf(1) };
  expect(await croupier(['migrate'], second)).toMatchObject(
    refusal('the schema "wallet" belongs to shard 1, but its database was given for shard 2'),
  );
  await cluster.addShard(3);
  expect((await call('shards', { shard: 2, weight: 3 })).body).toEqual({ shard: 2, weight: 3 });
  expect((await call('shards', { shard: 2, weight: 4 })).body.detail).toBe('shard: exists already, with weight 3');
  expect((await call('shards', { shard: 4 })).body.detail).toBe('shard: must be the next number, 3');

  expect(await shards('weight', '1', '0')).toMatchObject({ status: 0, result: { shard: 1, weight: 0 } });
  expect((await call('shards/2', { weight: 0 })).body.detail).toMatch(/no other shard takes new players/);
  expect((await call('shards/3', { weight: 1 })).status).toBe(404);
  bob = await api.player('100', 'bob');
  expect([(await bet(ann)).status, (await bet(bob)).status]).toEqual(['settled', 'settled']);
  expect([await playersOn(1), await playersOn(2)]).toEqual([['ann'], ['bob']]);

  const services = Object.fromEntries(SERVICES.map((name) => [name, true]));
  const items = [0, 3].map((weight, i) => ({
    shard: i + 1,
    weight,
    players: 1,
    services,
    logLagMs: expect.any(Number),
  }));
  await eventually(async () => expect(await shards('list')).toMatchObject({ status: 0, result: { items } }));
});

test('a wrong shard setting stops a service or a command, with the cause', async () => {
  const serve = ['serve', 'wallet', '--port', String(await freePort())];
  expect(await croupier(serve, { ...KAFKA, DATABASE_URL: urlOf(2) })).toMatchObject(refusal('belongs to shard 2'));
  const second = { CROUPIER_SHARD: '2', DATABASE_URL: urlOf(2) };
  expect(await croupier(['start', '--data-dir', scratch.path('alone')], second)).toMatchObject(
    refusal('KAFKA_BROKERS must be set: shard 2'),
  );
  expect(await command(['chain', 'list'], second)).toMatchObject(refusal('chains are on shard 1'));
  expect(await command(['reconcile'], { DATABASE_URL: urlOf(1) })).toMatchObject(
    refusal('the deployment also has shard 2: set CROUPIER_SHARD_2_DATABASE_URL'),
  );
});

test("a second shard's player sits at the first's table, and each move finds its round", async () => {
  await onDatabase(1, async (database) => {
    const keeper = new ChainKeeper(database, new Settings(JSON.parse(readFileSync(join(folder, 'keys.json'), 'utf8'))));
    const terms = {
      game: 'crash',
      rules: 'crash@1',
      settings: { houseEdge: '0.01' },
      links: 10,
      saltSource: 'the test',
    } as const;
    await keeper.salt((await keeper.create(terms)).chain, 'a salt');
  });
  await tableWith({ number: 1, phase: 'betting' });
  const [seated, board, before] = [await bet(bob, crash()), await bet(bob, mines({ mines: 3 })), await bob.balance()];
  expect([seated.status, (await bet(ann, crash())).status]).toEqual(['open', 'open']);
  expect(
    await sql(
      1,
      `SELECT data->>'shard' AS shard FROM engine.events WHERE type = 'croupier.seat.taken.v1' ORDER BY version`,
    ),
  ).toEqual([{ shard: '2' }, { shard: null }]);

  // Each is refused by the rules of its own round, so it got there. The second and third were passed on.
  expect((await bob.act(seated, { type: 'cashout' })).body.detail).toBe('type: cash-outs start at 1.01');
  expect((await bob.act(seated, { type: 'reveal', tile: 0 })).body.detail).toBe('type: must be "cashout"');
  expect((await bob.act(board, { type: 'cashout' })).body.code).toBe('illegal_action');
  for (const action of [{ type: 'cashout' }, { type: 'reveal', tile: 0 }])
    expect((await bob.act({ id: randomUUID(), step: 0 }, action)).status).toBe(404);
  expect((await ann.act(seated, { type: 'cashout' })).status).toBe(404);

  await endTableRound(1);
  expect(await ended(bob, seated)).toMatchObject({ status: 'void', endReason: 'outage' });
  expect(await bob.balance()).toEqual({ available: before.available + usd(1), inPlay: usd(1) });
  await bob.finish(board);
  expect(await sql(2, 'SELECT owner FROM engine.clock')).toEqual([{ owner: null }]);
});

test("while one shard is frozen, the list says so and the other's players play", async () => {
  const signal = (name) => cluster.shards[1].processes.forEach((process) => children.signal(process, name));
  signal('SIGSTOP');
  try {
    expect((await bet(ann)).status).toBe('settled');
    const { status, result } = await shards('list');
    expect([status, result.items[1]]).toMatchObject([
      1,
      { players: null, logLagMs: null, services: { wallet: false } },
    ]);
  } finally {
    signal('SIGCONT');
  }
  expect((await bet(bob)).status).toBe('settled');
});

test("a shard's parked messages are listed and retried, over HTTP and by the command", async () => {
  await sql(2, BREAK_ACCOUNTS);
  const unlucky = await placedOn(2, 'unlucky', '');
  const deposits = Promise.all(['1', '2'].map((amount) => unlucky.deposit(amount)));
  const items = await eventually(async () => {
    const { body } = await call('parked');
    expect(body.items).toHaveLength(2);
    return body.items;
  });
  const about = { shard: 2, service: 'wallet', type: 'make-transfer.v1', brand: 'default', playerId: 'unlucky' };
  expect(items).toMatchObject([about, about]);
  const { next } = (await call('parked?limit=1')).body;
  expect((await call(`parked?limit=1&after=${next}`)).body).toEqual({ items: [items[1]], next: null });

  const retry = async () => (await call(`parked/${items[0].digest}/retries`, {})).body;
  expect(await retry()).toMatchObject({ result: 'failed', cause: expect.stringContaining('broken') });
  await sql(2, MEND_ACCOUNTS);
  expect(await retry()).toMatchObject({ result: 'handled' });
  expect(await retry()).toMatchObject({ code: 'not_found' });
  expect(await command(['parked', 'retry', '--all'])).toMatchObject({
    status: 0,
    result: { items: [{ shard: 2, digest: items[1].digest, result: 'handled' }] },
  });
  await deposits;
  expect((await unlucky.balance()).available).toBe(usd(3));
});

test('reconcile names the shard of a damaged row, and rebuild mends it', async () => {
  await sql(2, `UPDATE seeds.pairs SET rounds = rounds + 1 WHERE player_id = 'bob' AND client_seed IS NOT NULL`);
  expect(await command(['reconcile'])).toMatchObject({
    status: 1,
    result: { differences: [{ shard: 2, table: 'seeds.pairs' }] },
  });
  const key = (await call('audit/key')).text.trim();
  expect(await command(['rebuild', '--key', key])).toMatchObject({
    status: 0,
    result: { rebuilt: { 'seeds.pairs': 1 } },
  });
});

test('the second shard is restored alone, and the first keeps its seeds, its money and its table', async () => {
  const [seated, before] = [await bet(bob, crash({ target: '1.50' })), await bob.balance()];
  const restore = await backUp(2);
  const lostSeed = (await read(bob, 'seeds')).serverSeedHash;
  const late = await placedOn(2, 'late', '');
  await Promise.all([
    ann.deposit('5', 'USD', 'kept'),
    bob.deposit('6', 'USD', 'lost'),
    late.deposit('7', 'USD', 'lost too'),
  ]);
  await endTableRound(2);
  const result = await ended(bob, seated);
  const lostBet = await bet(bob, crash({ target: '1.01' }), 'lost bet');
  await endTableRound(3);
  await ended(bob, lostBet);
  await published('kept', 'lost', 'lost too');
  const [annsSeeds, annsMoney] = [await read(ann, 'seeds'), await ann.balance()];

  expect(await recover(2, 'too soon')).toMatchObject(refusal('stop every service of shard 2'));
  await restore();
  expect(await recover(2, 'lost-2')).toMatchObject({
    status: 0,
    result: { chains: [], tableRounds: 0, atTables: 1, players: 1 },
  });
  const lost = linesOf(scratch.path('lost-2'));
  expect(lost.flatMap(({ reference }) => reference ?? []).sort()).toEqual(['lost', 'lost too']);
  const rolledBack = (await onLedgerTopic()).filter((record) => 'keptSequence' in record);
  expect(rolledBack.map(({ brand, playerId }) => `${brand} ${playerId}`).sort()).toEqual([
    'default bob',
    'default late',
  ]);
  expect([await read(ann, 'seeds'), await ann.balance()]).toEqual([annsSeeds, annsMoney]);

  await start(2);
  expect((await ended(bob, seated)).payout).toBe(result.payout);
  const after = { available: before.available + BigInt(result.payout.replace('.', '')), inPlay: 0n };
  expect(await bob.balance()).toEqual(after);
  expect((await read(bob, 'seeds')).serverSeedHash).not.toBe(lostSeed);
  // The table still has this id, and Bob knows how it ended.
  expect(await bet(bob, crash({ target: '1.01' }), 'lost bet')).toMatchObject({ id: lostBet.id, status: 'void' });
  expect(await bob.balance()).toEqual(after);

  // Only that bet is at fault: its seat is in one log, and the stake that took it is in neither.
  const { findings } = await replay();
  expect([...new Set(findings.map(({ roundId }) => roundId))]).toEqual([lostBet.id]);
});

test('the first shard is restored alone, and takes back what the second knows', async () => {
  await tableWith({ number: 4, phase: 'betting' });
  const [cyd, before] = [await placedOn(2, 'cyd'), await bob.balance()];
  const seated = await bet(bob, crash());
  const restore = await backUp(1);
  const lostSeat = await bet(cyd, crash());
  await call('shards/1', { weight: 1 });
  await call('shards/2', { weight: 0 });
  const eve = await api.player('100', 'eve');
  await call('shards/2', { weight: 7 });
  await call('shards/1', { weight: 0 });
  const dan = await api.player('100', 'dan');
  await ann.deposit('8', 'USD', 'lost on the first');
  await published('lost on the first');
  const bobsSeeds = await read(bob, 'seeds');

  await restore();
  expect(await recover(1, 'too few', { ...everyShard(), CROUPIER_SHARD_2_DATABASE_URL: '' })).toMatchObject(
    refusal('CROUPIER_SHARD_2_DATABASE_URL must be set'),
  );
  expect(await recover(1, 'lost-1')).toMatchObject({
    status: 0,
    result: { chains: [expect.any(String)], tableRounds: 1, players: 1 },
  });
  expect(linesOf(scratch.path('lost-1'))).toHaveLength(2);
  expect(linesOf(scratch.path('lost-1'))).toContainEqual(
    expect.objectContaining({ playerId: 'ann', reference: 'lost on the first' }),
  );
  expect(await sql(1, `SELECT shard FROM wallet.placements WHERE player_id = 'dan'`)).toEqual([{ shard: 2 }]);
  // Both stakes come back while the first shard is still down.
  await eventually(async () =>
    expect([await bob.balance(), await cyd.balance()]).toEqual([before, { available: usd(100), inPlay: 0n }]),
  );
  expect(await read(bob, 'seeds')).toEqual(bobsSeeds);

  await start(1);
  expect([(await ended(bob, seated)).endReason, (await ended(cyd, lostSeat)).endReason]).toEqual(['outage', 'late']);
  expect((await call('shards')).body.items.map(({ weight }) => weight)).toEqual([0, 7]);
  expect([(await bet(ann)).status, (await bet(dan)).status]).toEqual(['settled', 'settled']);
  // Eve's placing on the first shard was lost. The gateway and her token both remember it, and neither may act on it.
  await untilAnswered(() => eve.deposit('5', 'USD', 'placed afresh'));
  expect((await bet(eve)).status).toBe('settled');
  expect([await playersOn(1), await playersOn(2)]).toEqual([
    expect.not.arrayContaining(['eve']),
    expect.arrayContaining(['eve']),
  ]);
  expect(await command(['reconcile'])).toMatchObject({ status: 0 });
});
