import { compile, DEFAULT_TERMS, deployContract, MINES_SOURCE, packedTable } from '@croupier/chain-mines';
import { onchainMines, onchainSeed } from '@croupier/fairness';
import { MINES_ABI, refusalOf } from '@croupier/onchain';
import fc from 'fast-check';
import { toHex, zeroAddress } from 'viem';
import { Table, useChain } from './table.js';

let chain, table: Table, house, owner, alice;

useChain(async (started) => {
  chain = started;
  table = await Table.deploy(chain);
  [house, owner, alice] = [table.house, chain.owner, await chain.account()];
});

const upTo = (count) => [...Array(count).keys()];

describe('Solidity and TypeScript', () => {
  test('the written ABI is the compiled one', () => {
    const plain = (abi) =>
      abi
        .map((item) =>
          JSON.parse(JSON.stringify(item, (key, value) => (key === 'internalType' || !value ? undefined : value))),
        )
        .sort((a, b) => `${a.type} ${a.name}`.localeCompare(`${b.type} ${b.name}`));
    expect(plain(MINES_ABI)).toEqual(plain(compile(MINES_SOURCE).abi));
  });

  test('the boards agree on 1,000 random seeds', async () => {
    const tables = [table, await Table.deploy(chain, { terms: { size: 3 }, stock: 0 })];
    tables.push(await Table.deploy(chain, { terms: { size: 8 }, stock: 0 }));
    const uint256 = fc.bigInt(0n, 2n ** 256n - 1n);
    const cases = fc.sample(fc.noBias(fc.tuple(uint256, uint256, uint256, fc.nat(), fc.nat())), 1_000);
    expect(new Set(cases.map(([secret]) => secret)).size).toBe(1_000);
    for (const [number, word, gameId, which, share] of cases) {
      const { read, cells } = tables[which % 3];
      const [secret, count] = [toHex(number, { size: 32 }), 1 + (share % (cells - 1))];
      const mines = onchainMines(onchainSeed(secret, word, gameId), cells, count);
      expect([secret, await read.boardOf([secret, word, gameId, count])]).toEqual([secret, mines]);
    }
  });

  test.each([
    [5, 10_000, 1_000],
    [3, 250_000, 2],
    [8, 1_234, 400_000],
  ])('the table matches the formula: side %i, edge %i ppm, cap %i', async (size, houseEdgePpm, cap) => {
    const terms = { size, houseEdgePpm, winCapBps: cap * 10_000 };
    const { read, cells } = await Table.deploy(chain, { terms, stock: 0 });
    for (let mines = 1; mines < cells; mines++) {
      let [safeDraws, draws] = [1n, 1n];
      const expected = upTo(cells - mines).map((opened) => {
        [safeDraws, draws] = [safeDraws * BigInt(cells - mines - opened), draws * BigInt(cells - opened)];
        return Math.min(Number((BigInt(1e6 - houseEdgePpm) * draws) / (100n * safeDraws)), terms.winCapBps);
      });
      expect(await read.multipliers([mines])).toEqual(expected);
    }
  });

  test('a deployment with a wrong table, or with terms out of range, is refused', async () => {
    const artifact = { abi: MINES_ABI, bytecode: compile(MINES_SOURCE).bytecode };
    const good = packedTable(DEFAULT_TERMS);
    const deploy = ({ terms, packed = good, vrf, houseAddress = house.account.address }) =>
      deployContract(owner, artifact, [{ ...DEFAULT_TERMS, ...terms }, packed, { ...chain.vrf, ...vrf }, houseAddress]);
    const why = (changes) => deploy(changes).then(String, (error) => Object.values(refusalOf(error)).flat().join(' '));

    expect(await why({ packed: `${good.slice(0, -2)}00` })).toBe('WrongMultiplier 24 1');
    expect(await why({ terms: { houseEdgePpm: 5_000 } })).toBe('WrongMultiplier 1 1');
    expect(await why({ packed: good.slice(0, -8) })).toBe('WrongTableLength 1200');
    expect(await why({ terms: { size: 16 } })).toBe('TermOutOfRange size 3 8');
    expect(await why({ terms: { answerSeconds: 60 } })).toBe('TermOutOfRange answerSeconds 7200 86400');
    expect(await why({ terms: { minStake: 0n } })).toMatch('TermOutOfRange minStake');
    expect(await why({ terms: { maxStake: 2n ** 95n } })).toMatch('TermOutOfRange maxStake');
    expect(await why({ vrf: { coordinator: alice.account.address } })).toBe('NoCoordinator');
    expect(await why({ houseAddress: zeroAddress })).toBe('NoHouse');
  });
});
