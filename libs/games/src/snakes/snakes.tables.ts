/** By difficulty, the factor for each total of two dice, from 2 to 12. Figures from public verifiers of the scheme: see docs/games/README.md. */
import { row } from '../kit/paytable.js';

export const SNAKES_PAYS = {
  easy: {
    firstRoll: row('2 1.3 1.2 1.1 1.01 0 1.01 1.1 1.2 1.3 2'),
    laterRolls: row('2 1.3 1.2 1.1 1.08 0 1.08 1.1 1.2 1.3 2'),
  },
  medium: {
    firstRoll: row('4 2.5 1.4 1.11 0 0 0 1.11 1.4 2.5 4'),
    laterRolls: row('4 2.5 1.4 1.2 0 0 0 1.2 1.4 2.5 4'),
  },
  hard: {
    firstRoll: row('7.5 3 1.38 0 0 0 0 0 1.38 3 7.5'),
    laterRolls: row('7.5 3 1.5 0 0 0 0 0 1.5 3 7.5'),
  },
  expert: {
    firstRoll: row('10 3.82 0 0 0 0 0 0 0 3.82 10'),
    laterRolls: row('10 4 0 0 0 0 0 0 0 4 10'),
  },
  master: {
    firstRoll: row('17.64 0 0 0 0 0 0 0 0 0 17.64'),
    laterRolls: row('18 0 0 0 0 0 0 0 0 0 18'),
  },
};
