import { headsProjection, type Projection } from '@croupier/storage';

const BOOKS = ['cashier', 'available', 'in_play', 'house'];
const units = (field: string) => `coalesce(replace(data->>'${field}', '.', '')::numeric, 0)`;

/** What each event moves between the four books. It says in SQL what ledger.ts says, and so checks that too. */
const ENTRIES = `
  SELECT player_id, version, currency, is_settlement,
    -paid_in AS cashier, paid_in - staked + payout AS available, staked - settled AS in_play, settled - payout AS house
  FROM (
    SELECT stream AS player_id, version, data->>'currency' COLLATE "C" AS currency,
      type = 'croupier.round.settled.v1' AS is_settlement,
      CASE data->>'direction' WHEN 'deposit' THEN 1 WHEN 'withdrawal' THEN -1 ELSE 0 END * ${units('amount')} AS paid_in,
      CASE WHEN type = 'croupier.transfer.made.v1' THEN 0 ELSE ${units('amount')} END AS staked,
      ${units('stake')} AS settled, ${units('payout')} AS payout
    FROM wallet.events WHERE type NOT LIKE '%.refused.v1'
  ) moves`;

export const walletProjections: Projection[] = [
  headsProjection('wallet'),
  {
    table: 'wallet.entries',
    key: ['player_id', 'version'],
    columns: ['currency', ...BOOKS],
    fromEvents: ENTRIES,
    appendOnly: true,
  },
  {
    table: 'wallet.accounts',
    key: ['player_id', 'currency'],
    columns: ['settlements', ...BOOKS],
    fromEvents: `
      SELECT player_id, currency, count(*) FILTER (WHERE is_settlement) AS settlements,
        ${BOOKS.map((book) => `sum(${book}) AS ${book}`).join(', ')}
      FROM (${ENTRIES}) entries GROUP BY player_id, currency`,
  },
  {
    table: 'wallet.open_stakes',
    key: ['round_id'],
    columns: ['player_id', 'game', 'exclusive', 'accepted_at'],
    fromEvents: `
      SELECT ref AS round_id, stream AS player_id, data->>'game' COLLATE "C" AS game,
        (data->>'exclusive')::boolean AS exclusive, time AS accepted_at
      FROM wallet.events bet WHERE type = 'croupier.bet.accepted.v1'
        AND NOT EXISTS (SELECT FROM wallet.events WHERE ref = bet.ref AND type = 'croupier.round.settled.v1')`,
  },
];
