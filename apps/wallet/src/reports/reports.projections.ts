import type { Projection } from '@croupier/storage';
import { blocksWhere, minutesWhere } from '../feeds/landmarks.sql.js';
import { REPORTED_UP_TO, SUMMED_UP_TO } from '../ledger/entries.sql.js';
import { oneStepStakesAfter } from '../stakes/in-play.sql.js';
import { cutsWhere, FIGURE_COLUMNS, figuresOf, reportedWhere, rowsOf, SUM_TABLES } from './sums.sql.js';
import { WIN_COLUMNS, winsOf } from './wins.sql.js';

const REPORTED = `position <= ${REPORTED_UP_TO}`;

/** wallet.daily is first: see `DailySums`. */
export const reportsProjections: Projection[] = [
  ...SUM_TABLES.map((sums) => ({
    table: sums.table,
    key: sums.key,
    columns: [...sums.also, ...FIGURE_COLUMNS],
    fromEvents: rowsOf(sums, figuresOf(reportedWhere(REPORTED), cutsWhere(REPORTED))),
  })),
  { table: 'wallet.wins', key: ['position'], columns: WIN_COLUMNS, fromEvents: winsOf(reportedWhere(REPORTED)) },
  {
    table: 'wallet.minutes',
    key: ['start'],
    columns: ['first_position', 'last_position'],
    fromEvents: minutesWhere(REPORTED),
  },
  { table: 'wallet.brand_blocks', key: ['brand', 'block'], columns: ['events'], fromEvents: blocksWhere(REPORTED) },
  {
    table: 'wallet.summed',
    key: ['position'],
    columns: ['one_step_stakes'],
    fromEvents: `
      SELECT ${SUMMED_UP_TO} AS position, ARRAY(
        ${oneStepStakesAfter(`position <= ${SUMMED_UP_TO}`, 'SELECT NULL::uuid WHERE false')} ORDER BY ref
      ) AS one_step_stakes`,
  },
];
