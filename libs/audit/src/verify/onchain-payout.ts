import { minesMultipliers, ONE_BPS } from '@croupier/games';
import { type Check, mismatch, ok } from './checks.js';
import type { OnchainRecord } from './onchain-record.js';

type Ending = NonNullable<OnchainRecord['ending']>;

interface Due {
  /** Whether the game's cells and word allow this ending. */
  readonly isPossible: boolean;
  readonly status: OnchainRecord['status'];
  readonly bps: number;
}

function dueOn(ending: Ending, game: OnchainRecord): Due {
  const multipliers = minesMultipliers(game, game.mines);
  const top = Math.max(...multipliers);
  const [moves, movesToTop] = [game.opened.length, multipliers.indexOf(top) + 1];
  const earned = multipliers[moves - 1] ?? 0;
  const wasInPlay = game.word !== null && moves < movesToTop;
  switch (ending) {
    case 'player':
      return { isPossible: wasInPlay && moves > 0, status: 'cashed-out', bps: earned };
    case 'top':
      return { isPossible: game.word !== null && moves === movesToTop, status: 'cashed-out', bps: top };
    case 'mine':
      return { isPossible: wasInPlay, status: 'busted', bps: 0 };
    case 'house-late':
      return { isPossible: wasInPlay, status: 'cashed-out', bps: top };
    case 'no-word':
      return { isPossible: game.word === null && moves === 0, status: 'refunded', bps: ONE_BPS };
    case 'idle':
      return moves > 0
        ? { isPossible: wasInPlay, status: 'cashed-out', bps: earned }
        : { isPossible: wasInPlay, status: 'refunded', bps: ONE_BPS };
  }
}

/** By the formula, not by the contract's table. */
export function checkOnchainPayout(ending: Ending, game: OnchainRecord): Check {
  const { isPossible, status, bps } = dueOn(ending, game);
  if (!isPossible || status !== game.status || (ending === 'mine') !== (game.exploded !== null))
    return mismatch(`the ending "${ending}" does not fit the game's status, word and cells`);
  const due = (BigInt(game.stake) * BigInt(bps)) / BigInt(ONE_BPS);
  const sum = `${due} wei, which is ${bps} basis points of the stake`;
  return due === BigInt(game.payout) ? ok(sum) : mismatch(`it paid ${game.payout} wei, and the rules give ${sum}`);
}
