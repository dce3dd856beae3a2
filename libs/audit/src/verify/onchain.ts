/** Checks of Mines on chain, offline. */
import { invalidRequest, type Problem } from '@croupier/contracts';
import { type Bytes32, onchainCommitment, onchainMines, onchainSeed } from '@croupier/fairness';
import { type Check, mismatch, ok, unchecked } from './checks.js';
import { checkOnchainPayout } from './onchain-payout.js';
import { OnchainBoard, OnchainRecord } from './onchain-record.js';
import { verdictOf, type VerifiedRound } from './round.js';

export interface VerifiedBoard {
  gameId: string;
  size: number;
  /** The hash of the secret. */
  commitment: Bytes32;
  commitmentMatches?: boolean;
  seed: Bytes32;
  /** In the order in which they are drawn. */
  mines: number[];
}

export interface VerifiedOnchainGame {
  game: OnchainRecord;
  /** Once the game has its word, and the secret that was committed to. */
  board?: VerifiedBoard;
  verdict: VerifiedRound['verdict'];
  checks: Record<'commitment' | 'answers' | 'payout', Check>;
}

const NOT_ENDED = unchecked('the game had not ended when it was saved');
const NO_SECRET = unchecked('the house had yet to publish the secret');

function boardOf({ size, mines, gameId, word, secret, commitment: shown }: OnchainBoard): VerifiedBoard {
  const seed = onchainSeed(secret, BigInt(word), BigInt(gameId));
  const commitment = onchainCommitment(secret);
  return {
    ...{ gameId, size, commitment },
    ...(shown && { commitmentMatches: shown === commitment }),
    ...{ seed, mines: onchainMines(seed, size ** 2, mines) },
  };
}

/** The board that a secret, a word and a game's id give. */
export function verifyOnchainBoard(claim: unknown): VerifiedBoard | { problem: Problem } {
  const { data, error } = OnchainBoard.safeParse(claim);
  return error ? { problem: invalidRequest(error) } : boardOf(data);
}

/** A saved game: its secret, each of the house's answers, and its payout. */
export function verifyOnchainGame(json: unknown): VerifiedOnchainGame | { problem: Problem } {
  const { data: game, error } = OnchainRecord.safeParse(json);
  if (error) return { problem: invalidRequest(error, [], 'the file') };
  const { ending, word, secret } = game;
  const commitment = checkCommitment(game);
  const board = commitment.status === 'ok' && secret && word ? boardOf({ ...game, secret, word }) : undefined;
  const checks = {
    commitment,
    answers: board ? checkAnswers(game, board.mines) : unchecked('there is no board without the secret and the word'),
    payout: ending === null ? NOT_ENDED : checkOnchainPayout(ending, game),
  };
  return { game, board, verdict: verdictOf(checks), checks };
}

function checkCommitment({ ending, secret, commitment }: OnchainRecord): Check {
  if (ending === null) return NOT_ENDED;
  if (secret === null) return NO_SECRET;
  const hash = onchainCommitment(secret);
  return hash === commitment
    ? ok(`the secret hashes to ${hash}`)
    : mismatch(`the secret hashes to ${hash}, not ${commitment}`);
}

function checkAnswers({ opened, exploded }: OnchainRecord, mines: readonly number[]): Check {
  const spared = opened.filter((cell) => mines.includes(cell));
  if (spared.length > 0) return mismatch(`the house called a mine safe, at cell ${spared.join(', ')}`);
  if (exploded !== null && !mines.includes(exploded)) return mismatch(`cell ${exploded} exploded, and has no mine`);
  return ok(`no opened cell has a mine${exploded === null ? '' : `, and cell ${exploded} has one`}`);
}
