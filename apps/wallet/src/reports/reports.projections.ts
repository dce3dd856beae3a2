import type { Projection } from '@croupier/storage';
import { BOOKS, SUMMED_UP_TO } from '../ledger/entries.sql.js';
import { oneStepStakesAfter } from '../stakes/in-play.sql.js';
import { dailySums } from './daily-sums.service.js';

const SUMMED = `position <= ${SUMMED_UP_TO}`;

export const reportsProjections: Projection[] = [
  {
    table: 'wallet.daily',
    key: ['day', 'currency', 'game', 'kind'],
    columns: ['entries', ...BOOKS],
    fromEvents: dailySums(SUMMED),
  },
  {
    table: 'wallet.summed',
    key: ['position'],
    columns: ['one_step_stakes'],
    fromEvents: `
      SELECT ${SUMMED_UP_TO} AS position,
        ARRAY(${oneStepStakesAfter(SUMMED, 'SELECT NULL::uuid WHERE false')} ORDER BY ref) AS one_step_stakes`,
  },
];
