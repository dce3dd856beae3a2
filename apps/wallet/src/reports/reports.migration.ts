import type { Migration } from '@croupier/storage';

const FIGURES = [
  ...'entries rounds voids free_rounds'.split(' ').map((name) => `${name} bigint NOT NULL`),
  ...`turnover payouts free_stakes free_payouts rounding deposits withdrawals adjustments wallet_debits wallet_credits
      cashier available in_play house`
    .split(/\s+/)
    .map((name) => `${name} numeric(60) NOT NULL`),
].join(', ');

const texts = (...names: string[]) => names.map((name) => `${name} text COLLATE "C" NOT NULL`).join(', ');

const IS_TRANSACTION = `type > 'croupier.rates.changed.v1' AND data->>'transactionId' IS NOT NULL`;

/** The new tables start empty, and the wallet fills them from its events while it takes bets. */
export const sumBySlots: Migration = {
  name: 'SumBySlots1799070000000',
  statements: [
    'DROP TABLE wallet.daily',
    'ALTER TABLE wallet.summed ADD reported bigint NOT NULL DEFAULT 0',
    ...['daily', 'slots'].map(
      (name) => `CREATE TABLE wallet.${name} (
        start timestamptz NOT NULL, ${FIGURES}, ${texts('brand', 'currency', 'game')},
        PRIMARY KEY (start, brand, currency, game)
      ) WITH (fillfactor = 70)`,
    ),
    `CREATE TABLE wallet.player_slots (
      start timestamptz NOT NULL, ${FIGURES}, ${texts('player_id', 'brand', 'currency')},
      PRIMARY KEY (player_id, start, currency)
    ) WITH (fillfactor = 80)`,
    'CREATE INDEX player_slots_by_time ON wallet.player_slots (brand, start)',
    `CREATE TABLE wallet.wins (
      position bigint PRIMARY KEY, start timestamptz NOT NULL, time timestamptz NOT NULL, round_id uuid,
      stake numeric(60) NOT NULL, payout numeric(60) NOT NULL, ${texts('brand', 'currency', 'player_id', 'game')}
    )`,
    'CREATE INDEX wins_by_time ON wallet.wins (start)',
    'CREATE TABLE wallet.minutes (start timestamptz PRIMARY KEY, first_position bigint NOT NULL, last_position bigint NOT NULL)',
    `CREATE TABLE wallet.brand_blocks (${texts('brand')}, block bigint, events bigint NOT NULL, PRIMARY KEY (brand, block))`,
    `CREATE INDEX accounts_by_brand ON wallet.accounts ((CASE WHEN strpos(player_id, chr(31)) = 0 THEN 'default'
      WHEN strpos(player_id, chr(31) || chr(31)) = 0 THEN split_part(player_id, chr(31), 1) END), player_id)`,

    // None of these has an entry for a round on our own ledger.
    `CREATE INDEX rate_changes ON wallet.events ((data->>'madeAt'), time) WHERE type = 'croupier.rates.changed.v1'`,
    `CREATE INDEX transactions ON wallet.events (position) WHERE ${IS_TRANSACTION}`,
    `CREATE INDEX transactions_by_wallet_id ON wallet.events ((data->>'walletId'))
      WHERE ${IS_TRANSACTION} AND data->>'walletId' IS NOT NULL`,
  ],
};
