import { OperatorClient, PlayerClient, PublicClient } from '@croupier/client';
import { useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

const system = useSystem();
const UNKNOWN_ID = '00000000-0000-8000-8000-000000000001';

let connection, house, aurora, brand;

beforeAll(async () => {
  connection = { url: system.api.urls[0], fetch: system.api.fetch };
  house = new OperatorClient({ ...connection, key: system.api.operatorKey });
  brand = await house.createBrand({ id: 'aurora', name: 'Aurora', currencies: ['USD'], games: ['diamonds', 'dice'] });
  aurora = new OperatorClient({ ...connection, key: system.api.operatorKey, brand: 'aurora' });
});

test('a client with a `brand` acts as the key of that brand does', async () => {
  const own = new OperatorClient({ ...connection, key: brand.key });
  await aurora.deposit('bob', { amount: '7', currency: 'USD' });
  for (const client of [aurora, own]) {
    expect(await client.me()).toEqual({ role: 'operator', brand: 'aurora' });
    expect((await client.games()).map(({ id }) => id)).toEqual(['diamonds', 'dice']);
    expect(await client.balances('bob')).toMatchObject([{ currency: 'USD', available: '7.000000' }]);
    expect(await client.brands()).toEqual([await house.brand('aurora')]);
    expect((await client.tableRounds('crash')).items).toEqual([]);
    await expect(client.shards()).rejects.toMatchObject({ code: 'forbidden' });
  }
  expect(await house.me()).toEqual({ role: 'operator', brand: null });
  expect((await house.ledger({ brand: 'default' })).items).toEqual([]);
  expect((await house.ledger({ brand: 'aurora' })).items).toMatchObject([{ playerId: 'bob', kind: 'deposit' }]);
  const visitor = new PublicClient(connection);
  expect(await visitor.games({ brand: 'aurora' })).toHaveLength(2);
  expect(await visitor.brandLook('aurora')).toMatchObject({ id: 'aurora', name: 'Aurora' });
});

test('a launched player signs a free round, which the check, the reports and the search then find', async () => {
  const stake = { amount: '0.50', currency: 'USD' };
  const expiresAt = new Date(Date.now() + 86_400_000).toISOString();
  const grant = await aurora.grantFreeRounds('ann', { games: ['diamonds'], rounds: 50, ...stake, expiresAt });
  const redeem = ({ url }) => new PublicClient(connection).redeem(new URL(url).hash.slice(1));
  const { token } = await redeem(await aurora.launch({ playerId: 'ann', game: 'diamonds', currency: 'USD' }));
  const player = new PlayerClient({ ...connection, token });
  expect(await player.games()).toHaveLength(2);

  let [round, played] = [undefined, 0];
  for (; !Number(round?.payout); played++)
    round = await player.bet({ game: 'diamonds', ...stake, freeRoundsId: grant.id });
  expect(await player.freeRounds({ status: 'active' })).toMatchObject([{ id: grant.id, remaining: 50 - played }]);
  const { check } = await player.rotate();
  expect(check).toMatchObject({ verified: played, faults: [], foreign: [], isCertified: true });
  expect(JSON.stringify(await player.evidence(check.serverSeedHash))).toContain(`freeRoundsId\\":\\"${grant.id}`);
  expect(await aurora.cancelFreeRounds(grant.id)).toMatchObject({ status: 'cancelled', remaining: 0 });
  expect((await aurora.freeRounds('ann')).items).toMatchObject([{ id: grant.id, played }]);
  expect(await player.freeRounds({ status: 'active' })).toEqual([]);

  expect(await redeem(await aurora.roundLink(round.id))).toMatchObject({ mode: 'round', roundId: round.id });
  expect(await redeem(await aurora.launchDemo({ game: 'dice' }))).toMatchObject({ mode: 'demo', currency: 'XXX' });
  expect(await aurora.search(round.id.slice(0, 8))).toMatchObject([{ kind: 'round', id: round.id }]);
  expect(await aurora.statement('ann')).toMatchObject({ brand: 'aurora', playerId: 'ann' });
  expect(await aurora.statementCsv('ann')).toContain(round.id);
  await eventually(async () => {
    expect((await aurora.playerCounts({ period: 'all' })).items).toEqual([{ period: 'all', players: 1 }]);
    expect((await aurora.largestWins()).items).toMatchObject([{ roundId: round.id, payout: round.payout }]);
  });
});

test('it reads the health of wallets, shards and parked messages, and names what it cannot find', async () => {
  const day = '2026-01-31';
  expect((await house.walletCalls()).items).toEqual([]);
  expect(await house.walletHealth()).toEqual([]);
  expect((await house.walletTransactions({ day })).items).toEqual([]);
  expect(await house.walletTransactionsCsv({ day })).toMatch(/^time,/);
  expect((await house.parked()).items).toEqual([]);
  await house.setShardWeight(1, { weight: 3 });
  expect(await house.shards()).toMatchObject([{ shard: 1, weight: 3 }]);
  await expect(house.retryWalletCall(UNKNOWN_ID)).rejects.toMatchObject({ code: 'not_found', field: 'id' });
  await expect(house.retryParked('0'.repeat(64))).rejects.toMatchObject({ code: 'not_found', field: 'digest' });
  await expect(house.addShard({ shard: 3 })).rejects.toMatchObject({ code: 'invalid_request', field: 'shard' });
});
