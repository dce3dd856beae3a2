import { Refusal } from '@croupier/contracts';
import { House } from '../house/house.service.js';
import { Shards } from './shards.service.js';

const NEVER = () => new Promise(() => undefined);
const DOWN = () => Promise.reject(new Refusal({ code: 'unavailable', detail: 'wallet did not answer in time' }));

const houseOf = (count, numbers = [1, 2, 3]) => ({
  version: { count, changeId: null },
  controls: [],
  brands: [],
  shards: numbers.map((shard) => ({ shard, weight: 1 })),
});

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** `wallets[n]` has shard n's answers by query, or is a function that stands for all of them. */
async function open(wallets) {
  const asked = [];
  const of = (shard) => ({
    query: async (_service, name, input) => {
      if (name !== 'house') asked.push(`${shard} ${name}`);
      const wallet = wallets[shard] ?? {};
      if (typeof wallet === 'function') return wallet();
      return wallet[name]?.(input) ?? (name === 'house' ? houseOf(2) : null);
    },
  });
  const backEnd = { ...of(1), of };
  const house = new House(backEnd);
  await house.fresh();
  return { asked, house, shards: new Shards(backEnd, house) };
}

test('callers at the same time share one placing, and later ones need none', async () => {
  const { shards, asked } = await open({ 1: { place: () => 2 } });
  expect(await Promise.all([shards.home('ann'), shards.home('ann'), shards.home('ann')])).toEqual([2, 2, 2]);
  expect([await shards.home('ann'), await shards.lookUp('ann')]).toEqual([2, 2]);
  expect(asked).toEqual(['1 place', '2 claim']);
});

test('after a restore of the first shard, a known player is asked for again', async () => {
  const wallets = { 1: { place: () => 1 } };
  const { shards, house } = await open(wallets);
  expect(await shards.home('ann')).toBe(1);
  wallets[1] = { place: () => 2, house: () => ({ ...houseOf(3), restoreId: 'a restore' }) };
  await house.fresh();
  expect([await shards.home('ann'), await shards.lookUp('ann')]).toEqual([2, 2]);
});

test('a read places nobody, and does not keep "not placed"', async () => {
  const wallets = { 1: {} };
  const { shards, asked } = await open(wallets);
  expect(await shards.lookUp('ann')).toBe(1);
  wallets[1].placement = () => 3;
  expect([await shards.lookUp('ann'), await shards.home('ann')]).toEqual([3, 3]);
  expect(asked).toEqual(['1 placement', '1 placement', '3 claim']);
});

test('with the first shard frozen, a known player is found on another, though a third is frozen too', async () => {
  const wallets = { 2: { placement: () => 2 } };
  const { shards } = await open(wallets);
  Object.assign(wallets, { 1: NEVER, 3: NEVER });
  const home = shards.home('ann');
  await jest.advanceTimersByTimeAsync(500);
  expect(await home).toBe(2);
});

test('with the first shard down, nobody is taken for new', async () => {
  const wallets = {};
  const { shards } = await open(wallets);
  wallets[1] = DOWN;
  await expect(shards.home('ann')).rejects.toThrow('did not answer');
  await expect(shards.lookUp('ann')).rejects.toThrow('did not answer');
});

test('new players avoid a shard that has been silent for two seconds', async () => {
  const wallets = { 1: { place: jest.fn(() => 1) }, 3: NEVER };
  const { shards, house } = await open(wallets);
  void house.read(3);
  await jest.advanceTimersByTimeAsync(2_001);
  await shards.home('ann');
  expect(wallets[1].place).toHaveBeenCalledWith({ playerId: 'ann', avoid: [3] });
});

test('a search does not wait for a frozen shard, and says "none" only if every shard has', async () => {
  const wallets = { 2: { stake: () => 'found' } };
  const { shards } = await open(wallets);
  const find = () => shards.find((back) => back.query('wallet', 'stake', {}));
  wallets[1] = NEVER;
  expect(await find()).toBe('found');
  wallets[1] = DOWN;
  expect(await find()).toBe('found');
  Object.assign(wallets, { 1: {}, 2: DOWN });
  await expect(find()).rejects.toThrow('did not answer');
  await expect(shards.each((back) => back.query('wallet', 'stake', {}))).rejects.toThrow('did not answer');
  wallets[2] = {};
  expect(await find()).toBe(null);
  Object.assign(wallets, { 1: { house: () => houseOf(3, [1, 2, 3, 4]) }, 4: { stake: () => 'on a new shard' } });
  expect(await find()).toBe('on a new shard');
});

test("the house is the first shard's, even after a restore, and the longest copy while that is silent", async () => {
  const wallets = { 2: { house: () => houseOf(5) }, 3: { house: () => houseOf(4) } };
  const { house } = await open(wallets);
  await house.read(2);
  expect(house.count).toBe(2);
  wallets[1] = NEVER;
  void house.read(1);
  await jest.advanceTimersByTimeAsync(2_001);
  await house.read(2);
  await house.read(3);
  expect(house.count).toBe(5);
  wallets[1] = { house: () => houseOf(1, [1, 2]) };
  await house.read(1);
  expect([house.count, house.shards]).toEqual([1, [1, 2]]);
});
