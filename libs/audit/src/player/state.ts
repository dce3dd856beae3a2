import { FIRST_SHARD, type Grant, type Transaction } from '@croupier/contracts';
import type { Action } from '@croupier/games';
import type { Martingales } from '../bias/tests.js';
import type { Unplayed } from '../bias/unplayed.js';
import type { HouseState } from '../house/state.js';
import type { RoundRecord } from '../round/record.js';
import type { StreamHead } from '../stream-order.js';
import type { StandingState } from './standing.js';

export interface Account {
  balance: string;
  settlements?: number;
  /** As of the last settlement that had a remainder. */
  carry?: string;
  /** A credit for rounding, until the settlement that must follow it. */
  credited?: { roundId: string; amount: string };
}

export interface OpenGrant extends Pick<Grant, 'games' | 'amount' | 'currency'> {
  left: number;
}

export interface PairHistory {
  clientSeed?: string;
  /** Unknown if the pair was activated before a partial replay begins, or saved by a release that did not keep this. */
  clientSeedBy?: 'player' | 'house';
  /** Unknown only for a pair that was committed to before a partial replay begins. */
  nonces?: number;
  lastEnded?: { roundId: string; time: string };
  /** `genuine` says that the seed matches its commitment. */
  revealed?: { serverSeed: string; genuine: boolean; time?: string };
  /** The draws that the tests for bias will play out at the reveal, and their length as JSON. */
  unplayed?: { draws: Unplayed[]; characters: number };
  /** The latest nonce at which a bet was refused. */
  refusedAt?: number;
}

/**
 * All that replay must remember of a player, in a form that can be saved. It does not grow with the rounds
 * played: a round is dropped when it is settled, and a pair when it is revealed.
 */
export interface PlayerState {
  readonly heads: Partial<Record<string, StreamHead>>;
  /** By currency. */
  readonly accounts: Partial<Record<string, Account>>;
  /** By commitment. */
  readonly pairs: Partial<Record<string, PairHistory>>;
  active?: string;
  next?: string;
  /** The seed stream's last event was a reveal, which is when a player's client seed arrives. */
  rotating?: boolean;
  /** Those in play, by id. */
  readonly rounds: Map<string, RoundRecord>;
  /** The log's start was not read, so what is met for the first time is taken on trust. */
  readonly partial?: boolean;
  /** Whose log has the player, unless that is the first shard's. */
  readonly shard?: number;
  /** It has been reported that another shard has the player too. */
  isSplit?: true;
  /** In a partial replay: the seed stream's start is unknown, and no rotation has been seen since. */
  seedsUnknown?: boolean;
  martingales?: Martingales;
  /** The first moves that the player makes on the ladder that they played last. */
  habit?: { game: string; moves: Action[] };
  standing?: StandingState;
  /** The grants of free rounds that have not ended, by id. */
  grants?: Partial<Record<string, OpenGrant>>;
  /** A debit of the brand's wallet, until the stake that must follow it. */
  debited?: Pick<Transaction, 'roundId' | 'amount' | 'currency'>;
  /** Only the state under the house's key has it. */
  house?: HouseState;
}

export function newPlayer(partial: boolean, shard = FIRST_SHARD): PlayerState {
  return {
    heads: {},
    accounts: {},
    pairs: {},
    rounds: new Map(),
    ...(partial && { partial }),
    ...(shard !== FIRST_SHARD && { shard }),
  };
}

export function writePlayer(state: PlayerState): string {
  return JSON.stringify({ ...state, rounds: Object.fromEntries(state.rounds) });
}

export function readPlayer(json: string): PlayerState {
  const state = JSON.parse(json) as Omit<PlayerState, 'rounds'> & { rounds: Record<string, RoundRecord> };
  return { ...state, rounds: new Map(Object.entries(state.rounds)) };
}

export function roundsOf({ rounds }: PlayerState): [string, RoundRecord][] {
  return [...rounds];
}
