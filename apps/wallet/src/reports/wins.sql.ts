/** wallet.wins keeps each quarter hour's largest wins, for each brand and currency. Any period's largest are among them. */
import { MAX_WINS } from '@croupier/contracts';
import { brandIn } from '../feeds/brands.sql.js';
import { quarterOf } from './sums.sql.js';

export const WIN_COLUMNS = ['start', 'brand', 'currency', 'player_id', 'game', 'time', 'stake', 'payout', 'round_id'];

const PLACE = 'row_number() OVER (PARTITION BY start, brand, currency ORDER BY payout DESC, position) AS place';

/** The table's rows for some entries. A win is a round that paid more than its stake. */
export const winsOf = (entries: string) => `
  SELECT position, ${WIN_COLUMNS.join(', ')} FROM (
    SELECT *, ${PLACE} FROM (
      SELECT position, ${quarterOf('time')} AS start, ${brandIn('player_id')} AS brand, currency, player_id, game, time,
        -in_play AS stake, available AS payout
      FROM (${entries}) entry WHERE kind = 'settlement' AND house < 0
    ) wins
  ) ranked, LATERAL (SELECT ref AS round_id FROM wallet.events WHERE position = ranked.position OFFSET 0) round
  WHERE place <= ${MAX_WINS}`;

/** $1 is an array of quarter hours. */
export const DROP_LESSER_WINS = `
  DELETE FROM wallet.wins WHERE position = ANY(ARRAY(
    SELECT position FROM (SELECT position, ${PLACE} FROM wallet.wins WHERE start = ANY($1::timestamptz[])) ranked
    WHERE place > ${MAX_WINS}
  ))`;
