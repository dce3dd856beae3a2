import crypto from 'node:crypto';
import { Wallets } from '../../apps/wallet/src/ledger/wallets.js';
import { Chance } from '../../tools/chaos/src/chance.js';
import { Checker } from '../../tools/chaos/src/check/checker.js';
import { ConsumerBooks } from '../../tools/chaos/src/check/books.js';
import { Diary } from '../../tools/chaos/src/check/diary.js';
import { useParts } from '../support/parts.js';
import { type Plan, World } from './world.js';

jest.mock('../../libs/time/src/repeat.ts', () => ({
  ...jest.requireActual('../../libs/time/src/repeat.ts'),
  repeat(name, restMs, task) {
    jest.requireActual('./world.ts').timers.push({ name, restMs, task });
    return async () => undefined;
  },
}));

const parts = useParts();
const FIRST_SEED = Number(process.env.TEST_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.SIMULATED_WORLDS ?? 1) }, (_, i) => String(FIRST_SEED + i));

/** No setting fixes a seed, so the operating system's chance and clock are replaced under the services. */
function simulate(plan: Plan) {
  const chance = new Chance(plan.seed, 'operating system');
  const bytes = (length) => Buffer.from(Array.from({ length }, () => chance.below(256)));
  jest.spyOn(crypto, 'randomBytes').mockImplementation(bytes);
  jest.spyOn(crypto, 'randomUUID').mockImplementation(() =>
    bytes(16)
      .toString('hex')
      .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
  );
  jest.useFakeTimers({
    now: Date.UTC(2026, 0, 1),
    doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask', 'hrtime'],
  });
  return new World(parts.database, plan).run().finally(() => {
    jest.useRealTimers();
    jest.restoreAllMocks();
  });
}

const EVERYTHING = ['oneStep', 'mines', 'blackjack', 'transfer', 'slot', 'abandon', 'rotate', 'blackjack'] as const;
const named = (...names) => Object.fromEntries(names.map((name) => [`croupier.${name}.v1`, expect.any(Number)]));

test.each(SEEDS)(
  'with seed %s, messages that are repeated, delayed, reordered, lost and raced break nothing',
  async (seed) => {
    const chance = new Chance(seed, 'turns');
    const turns = [
      ...[1, 2, 3, 4].map(() => chance.shuffled(EVERYTHING)),
      ...[1, 2].map(() => Array(12).fill('crash')),
      // Enough small wins for their remainders to make a unit.
      Array(24).fill('oneStep'),
    ];
    const { breaches, seen, counts } = await simulate({ seed, turns });
    expect(breaches).toEqual([]);
    expect(seen).toMatchObject(
      named('stake.added', 'seed.revealed', 'rotation.refused', 'seat.ended', 'rounding.credited'),
    );
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(0);
  },
);

test('a crash between every two steps of every message breaks nothing', async () => {
  const turns = [['oneStep', 'transfer', 'mines', 'blackjack', 'oneStep', 'blackjack', 'rotate']] as Plan['turns'];
  const { breaches, seen, counts } = await simulate({ seed: '2', turns, crashEverywhere: true });
  expect(breaches).toEqual([]);
  expect(seen).toMatchObject(named('stake.added', 'action.taken', 'seed.revealed'));
  expect([counts.sql > 200, counts.publishing > 50]).toEqual([true, true]);
});

test('a seed gives the same log every time', async () => {
  const plan = { seed: '2', turns: [['oneStep', 'oneStep'], ['mines']] } as Plan;
  expect((await simulate(plan)).log).toEqual((await simulate(plan)).log);
});

describe('the checker catches a server without', () => {
  const kindsWith = async (turns, sabotage) => {
    const { breaches } = await simulate({ seed: '3', turns: Array(3).fill(turns), limitMs: 12_000, sabotage });
    return breaches.map(({ kind }) => kind);
  };

  test('deduplication', async () => {
    const kinds = await kindsWith(['transfer', 'oneStep', 'transfer', 'oneStep', 'transfer'], ({ store }) => {
      jest.spyOn(Wallets.prototype, 'answerTo').mockReturnValue(undefined);
      return store.query('DROP INDEX wallet.events_once');
    });
    expect(kinds).toEqual(expect.arrayContaining(['money', 'not once']));
  });

  test('the version check', async () => {
    const kinds = await kindsWith(Array(6).fill(['oneStep', 'mines']).flat(), ({ store }) =>
      store.query('DROP INDEX engine.events_by_stream'),
    );
    expect(kinds).toContain('not once');
  });

  test('the outage rule', () => {
    const checker = new Checker(new Diary());
    const refund = { roundId: 'bet', outcome: 'void', reason: 'outage', by: 'table', multiplier: '1' };
    checker.add({ type: 'croupier.climb.marked.v1', subject: 'crash/1', data: { multiplier: '5.00' } });
    checker.add({ type: 'croupier.seat.ended.v1', subject: 'crash/1', data: refund });
    expect(checker.finish(new Map(), new ConsumerBooks()).map(({ kind }) => kind)).toContain('short cash-out');
  });

  test('the reveal check', async () => {
    // The engine is made to say that every round of the pair has ended.
    const kinds = await kindsWith(['mines', 'mines'], async ({ store, network }) => {
      network.tamper = async (value) => {
        const message = JSON.parse(value);
        if (message.type !== 'pair-checked.v1') return value;
        const [{ rounds }] = await store.query('SELECT rounds FROM seeds.pairs WHERE server_seed_hash = $1', [
          message.serverSeedHash,
        ]);
        return JSON.stringify({ ...message, endedRounds: rounds });
      };
    });
    expect(kinds).toContain('early reveal');
  });
});
