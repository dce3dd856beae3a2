/** What the feeds' readers meet when a data folder is put back to a copy. test/cluster/restore.spec.ts has the topics. */
import { PublicClient } from '@croupier/client';
import { cpSync, rmSync } from 'node:fs';
import { DICE } from '../support/api.js';
import { Bookkeeper } from '../support/bookkeeper.js';
import { useCasinos } from '../support/casino.js';
import { croupier } from '../support/cli.js';
import { brandOn } from '../support/own-wallet.js';
import { useSystem } from '../support/system.js';
import { eventually, times } from '../support/wait.js';

const [system, other] = [useSystem(), useSystem()];
const startCasino = useCasinos();
const FEEDS = ['ledger', 'settlements', 'controls/changes'];

const read = async (feed, after = '0', { api } = system) =>
  (await api.call(`/v1/${feed}?limit=200&after=${encodeURIComponent(after)}`)).body;
const readAll = async (...args) =>
  Object.fromEntries(await Promise.all(FEEDS.map(async (feed) => [feed, await read(feed, ...args)])));
const idsOf = ({ items }) => items.map(({ id }) => id);

let keeper, ann, atBackup, atLoss, lostCheckpoint, client;

test("two deployments that do the same give other ids, and refuse each other's cursors", async () => {
  [ann] = await Promise.all([system, other].map(({ api }) => api.player('100', 'ann/1-2')));
  const [ours, theirs] = [await read('ledger'), await read('ledger', '0', other)];
  expect([ours.items, theirs.items]).toMatchObject([[{ sequence: 1 }], [{ sequence: 1 }]]);
  expect(idsOf(ours)).not.toEqual(idsOf(theirs));
  for (const after of [theirs.next, theirs.items[0].id, '1', '999', 'bob/1']) {
    expect(Object.values(await readAll(after))).toMatchObject(
      FEEDS.map(() => ({ status: 409, code: 'unknown_cursor' })),
    );
  }
  for (const after of [ours.next, ours.items[0].id])
    expect(await read('ledger', after)).toEqual({ items: [], next: ours.next });
});

test('after a restore no id is given again, and only a cursor from the lost time is refused', async () => {
  const backup = system.scratch.path('backup');
  await times(3, () => ann.bet());
  atBackup = await readAll();
  await system.withStore(() => cpSync(system.folder, backup, { recursive: true }));
  await Promise.all([times(5, () => ann.bet()), system.api.player('7', 'bob')]);
  atLoss = await readAll();
  await system.api.call('/v1/audit/range');
  client = new PublicClient({ url: system.api.urls[0], onLogChange: () => undefined });
  lostCheckpoint = system.scratch.write(await client.checkpoint());
  keeper = new Bookkeeper(system, system.scratch.path('books.json'));
  await keeper.start();
  await keeper.agreesWithTrialBalance();
  await keeper.kill();

  await system.withStore(async () => {
    rmSync(system.folder, { recursive: true });
    cpSync(backup, system.folder, { recursive: true });
    expect(await croupier(['recover', '--reason', 'a test', '--data-dir', system.folder])).toMatchObject({ status: 0 });
  });
  expect(await read('ledger', atLoss.ledger.next)).toMatchObject({ code: 'unknown_cursor', field: 'after' });
  await times(8, () => ann.bet());
  for (const feed of FEEDS) expect((await read(feed, atLoss[feed].next)).code).toBe('unknown_cursor');
  for (const [feed, count] of [
    ['ledger', 16],
    ['settlements', 8],
  ]) {
    const since = idsOf(await read(feed, atBackup[feed].next));
    expect(since).toHaveLength(count);
    expect(since.filter((id) => idsOf(atLoss[feed]).includes(id))).toEqual([]);
  }
});

test('the log goes on under a new origin, and the client and replay call that a restore, not a fork', async () => {
  await client.checkpoint();
  const [change, ...others] = await client.logChanges();
  expect([change.kind, change.detail, others]).toEqual(['restored', expect.stringContaining('are gone'), []]);
  const { file } = await system.export();
  const replay = (...flags) => croupier(['replay', file, '--key', change.kept.key, ...flags]);
  expect(await Promise.all([replay(), replay('--checkpoint', lostCheckpoint)])).toMatchObject([
    { status: 0, stdout: expect.stringContaining('The house says that it lost writes') },
    { status: 1, stdout: expect.stringContaining('signed; the house says that it lost writes') },
  ]);
});

test('the example takes out what was lost, and only that', async () => {
  await keeper.start();
  await keeper.agreesWithTrialBalance();
  await keeper.kill();
  expect(keeper.output.match(/"undone":[1-9]\d*/g)).toEqual(['"undone":11']);
});

test('pointed at another deployment, it stops and leaves its books alone', async () => {
  const stray = new Bookkeeper(other, keeper.file);
  const { books } = keeper;
  expect(await stray.run()).toBe(1);
  expect(stray.output).toContain('from another deployment');
  expect(stray.books).toEqual(books);
});

test("a lost bet that is sent again is debited again from a brand's own wallet, and an older one keeps its answer", async () => {
  const [casino, backup] = [await startCasino({ protocol: 'softswiss' }), other.scratch.path('backup')];
  const brand = await brandOn(other, casino);
  const player = await brand.player();
  const debits = () => brand.changesOf(player).filter((change) => change === 'bet -1');
  const kept = (await player.bet(DICE, 'kept')).body;
  await brand.tiesOut(player);
  await other.withStore(() => cpSync(other.folder, backup, { recursive: true }));
  await player.bet(DICE, 'lost');
  await brand.tiesOut(player);

  await other.withStore(async () => {
    rmSync(other.folder, { recursive: true });
    cpSync(backup, other.folder, { recursive: true });
    expect(await croupier(['recover', '--reason', 'a test', '--data-dir', other.folder])).toMatchObject({ status: 0 });
  });
  expect([(await player.bet(DICE, 'kept')).body.balance, debits().length]).toEqual([kept.balance, 2]);
  const again = (await player.bet(DICE, 'lost')).body;
  expect([again.status, debits().length]).toEqual(['settled', 3]);
  await eventually(async () => expect((await player.get(`rounds/${again.id}`)).body).toEqual(again));
  await eventually(() => expect(casino.openRounds()).toEqual([]));
});
