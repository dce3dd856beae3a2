import { EventStore, migrate } from '@croupier/storage';
import { HistoryRepository } from '../../apps/wallet/src/stakes/history.repository.js';
import { StakesRepository } from '../../apps/wallet/src/stakes/stakes.repository.js';
import { walletSchema } from '../../apps/wallet/src/wallet.schema.js';
import { useParts } from '../support/parts.js';

const parts = useParts();
const store = new EventStore('wallet', 'wallet');
const ROUNDS = 12_000;
const idOf = (round) => `00000000-0000-0000-0000-${String(round).padStart(12, '0')}`;

// Ann's first round is of mines, her second is void, and all the rest are settled dice, three in each millisecond.
// Every hundredth round is Bob's, and is both.
beforeAll(async () => {
  await migrate(parts.database, walletSchema);
  await parts.database.query(`
    INSERT INTO wallet.events (stream, version, ref, time, type, data)
    SELECT stream, 2 * n + step, ('00000000-0000-0000-0000-' || lpad(n::text, 12, '0'))::uuid,
      '2027-01-01'::timestamptz + n / 3 * interval '1 millisecond', type::wallet.event_type, data
    FROM generate_series(1, ${ROUNDS}) n,
      LATERAL (SELECT CASE WHEN n % 100 = 0 THEN 'bob' ELSE 'ann' END AS stream,
        CASE WHEN n = 1 OR n % 100 = 0 THEN 'mines' ELSE 'dice' END AS game,
        CASE WHEN n = 2 OR n % 100 = 0 THEN 'void' ELSE 'settled' END AS outcome) round,
      LATERAL (VALUES
        (0, 'croupier.bet.accepted.v1', json_build_array(game, '{}'::json, '1', 'USD', '', '', '{}'::json, false, 4, '2', '0')),
        (1, 'croupier.round.settled.v1', json_build_array(game, '', outcome, 'USD', n, '1', '0', false, '0'))
      ) event (step, type, data)
    ORDER BY n, step`);
});

/** A page's rounds, and how many of the table's rows PostgreSQL read for it. */
function page(query) {
  return parts.database.transaction(async (sql) => {
    const rowsRead = async () => {
      const text = `SELECT seq_tup_read + idx_tup_fetch AS read FROM pg_stat_xact_user_tables WHERE relid = 'wallet.events'::regclass`;
      return (await sql.query<{ read: number }>(text))[0].read;
    };
    const database = { ...sql, transaction: (work) => work(sql) } as never;
    const before = await rowsRead();
    const history = new HistoryRepository(database, store as never, new StakesRepository(database, store as never));
    const { records, next, more } = await history.page({ limit: 5, ...query });
    return {
      ids: records.map(({ item }) => item.accepted.data.roundId),
      next: more ? next : null,
      read: (await rowsRead()) - before,
    };
  });
}

describe.each(['before', 'after'])('%s the table is analysed', (when) => {
  if (when === 'after') beforeAll(() => parts.database.query('ANALYZE wallet.events'));
  const NEWEST = [1, 2, 3, 4, 5].map((back) => ROUNDS - back);

  test.each([
    [{}, NEWEST],
    [{ game: 'dice', status: 'settled' }, NEWEST],
    [{ game: 'mines' }, [1]],
    [{ game: 'keno' }, []],
    [{ status: 'void' }, [2]],
    [{ status: 'void', game: 'mines' }, []],
    [{ status: 'open' }, []],
    [{ after: '13' }, [6, 5, 4, 3, 2]],
    [{ from: '2027-01-01T00:00:00.001Z', to: '2027-01-01T00:00:00.002Z' }, [5, 4, 3]],
  ])("a player's page with %j reads few rows of a long history", async (query, rounds) => {
    const { ids, read } = await page({ playerId: 'ann', ...query });
    expect(ids).toEqual(rounds.map(idOf));
    expect(read).toBeLessThan(200);
  });
});

test.each([
  [{ game: 'mines' }, [1]],
  [{ status: 'void' }, [2]],
  [{ playerId: 'bob', status: 'void', game: 'mines' }, []],
])('the pages of %j give each round once', async (query, ofAnn) => {
  const all = [];
  for (let after; after !== null;) {
    const { ids, next } = await page({ ...query, after, limit: 70 });
    all.push(...ids);
    after = next;
  }
  const ofBob = Array.from({ length: ROUNDS / 100 }, (_, i) => ROUNDS - 100 * i);
  expect(all).toEqual([...ofBob, ...ofAnn].map(idOf));
});
