/** The ledger's entries in SQL. They are not stored apart: each is read from the event that moved the money. */
import { fieldsOf } from '@croupier/storage';

export const field = fieldsOf('wallet');

export const ACCEPTED = `type = 'croupier.bet.accepted.v1'`;
export const SETTLED = `type = 'croupier.round.settled.v1'`;
export const MOVES_MONEY = `type IN ('croupier.transfer.made.v1', 'croupier.bet.accepted.v1', 'croupier.stake.added.v1',
  'croupier.rounding.credited.v1', 'croupier.round.settled.v1', 'croupier.funds.moved.v1')`;
export const IS_TRANSFER = `type IN ('croupier.transfer.made.v1', 'croupier.transfer.refused.v1')`;
export const IS_RATES = `type = 'croupier.rates.changed.v1'`;
/** As its indexes write it. They were made in the transaction that added its two types, and so could not name them. */
export const IS_TRANSACTION = `(type > 'croupier.rates.changed.v1' AND data->>'transactionId' IS NOT NULL)`;

export const BOOKS = ['cashier', 'available', 'in_play', 'house'];
export const SUMS = BOOKS.map((book) => `sum(${book}) AS ${book}`).join(', ');

/** An extra stake and a credit for rounding name only their round. `event` is the row's alias. */
export const GAME_OF_EVENT = `CASE WHEN type IN ('croupier.stake.added.v1', 'croupier.rounding.credited.v1')
  THEN (SELECT ${field('game')} FROM wallet.events WHERE ref = (event.data->>'roundId')::uuid AND ${ACCEPTED})
  WHEN type <> 'croupier.funds.moved.v1' THEN ${field('game')} END`;

const units = (text: string) => `coalesce(replace(${text}, '.', '')::numeric, 0)`;
const signed = (plus: string, minus: string) =>
  `CASE kind WHEN '${plus}' THEN amount WHEN '${minus}' THEN -amount ELSE 0 END`;

/** A free round's events are never packed, so an array need not be parsed to look for its fields. */
const ofFreeRound = (name: string) => `CASE WHEN json_typeof(data) = 'object' THEN data->>'${name}' END`;

/**
 * What each event that meets a condition moves between the four books. It says what books.ts says, so reconciling checks
 * each against the other. `OFFSET 0` has each field parsed once, however often it is used.
 */
export const entriesWhere = (condition: string) => `
  SELECT position, version, player_id, currency, time, kind, game, is_bet, remainder, free_stake,
    -paid_in AS cashier, paid_in + adjusted - staked + payout AS available, staked - stake AS in_play,
    stake - payout - adjusted AS house
  FROM (
    SELECT *, ${signed('deposit', 'withdrawal')} + ${signed('walletDebit', 'walletCredit')} AS paid_in,
      ${signed('credit', 'debit')} AS adjusted, CASE kind WHEN 'stake' THEN amount ELSE 0 END AS staked
    FROM (
      SELECT position, version, stream AS player_id, time, ${ACCEPTED} AS is_bet,
        ${field('currency')} COLLATE "C" AS currency, ${GAME_OF_EVENT} COLLATE "C" AS game,
        CASE type
          WHEN 'croupier.transfer.made.v1' THEN data->>'direction'
          WHEN 'croupier.round.settled.v1' THEN replace(${field('outcome')}, 'settled', 'settlement')
          WHEN 'croupier.rounding.credited.v1' THEN 'credit'
          WHEN 'croupier.funds.moved.v1' THEN CASE data->>'kind' WHEN 'debit' THEN 'walletDebit' ELSE 'walletCredit' END
          ELSE 'stake'
        END COLLATE "C" AS kind,
        CASE WHEN ${SETTLED} OR (${ACCEPTED} AND ${ofFreeRound('freeRoundsId')} IS NOT NULL) THEN 0
          ELSE ${units(field('amount'))} END AS amount,
        ${units(ofFreeRound('freeStake'))} AS free_stake,
        ${['stake', 'payout', 'remainder'].map((name) => `CASE WHEN ${SETTLED} THEN ${units(field(name))} ELSE 0 END AS ${name}`).join(', ')}
      FROM wallet.events event WHERE ${MOVES_MONEY} AND ${condition} OFFSET 0
    ) fields
  ) moves`;

export const SUMMED_UP_TO = '(SELECT position FROM wallet.summed)';

/** The reports' tables have the events up to here. It lags the other only after an upgrade, while they are made anew. */
export const REPORTED_UP_TO = '(SELECT reported FROM wallet.summed)';

/** The events that wallet.summed has yet to pass. With both ends given, the planner knows that they are few. */
export const NOT_YET_SUMMED = `position BETWEEN ${SUMMED_UP_TO} + 1 AND (SELECT max(position) FROM wallet.events)`;
