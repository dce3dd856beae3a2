import type {
  BetAccepted,
  ChainCreated,
  RoundSettled,
  SeatEnding,
  SeatEvent,
  TableEvent,
  TableGame,
} from '@croupier/contracts';
import type { Martingales } from '../bias/tests.js';
import type { Seen } from '../findings.js';
import type { StreamHead } from '../stream-order.js';
import type { TableOutages } from './outages.js';

export interface ChainHistory extends Omit<ChainCreated['data'], 'links' | 'saltSource'> {
  /** Unknown only for a chain that was made before a partial replay begins. */
  links?: number;
  createdAt?: string;
  saltSource?: string;
  salt?: string;
  /** It names a round of drand, and fails a check of that. */
  badSalt?: true;
  played: number;
  /** What the next link must hash to. */
  head: string;
  retired?: true;
}

/** A table's latest round. */
export interface TableHistory {
  subject: string;
  head: StreamHead;
  /** Until it ends, when its hash lets them be replayed. */
  events?: Seen<TableEvent>[];
  /** A partial replay has missed its opening, and passes over it. */
  joinedLate?: true;
  /** It does not play the link that it should. */
  faulty?: true;
}

/** A bet from its stake until it is both settled and replayed. */
export interface BetHistory {
  readonly accepted: Seen<BetAccepted>;
  /** Whose wallet has the stake, unless that is the first shard's. */
  readonly shard?: number;
  /** Its settlement, if that was read before the first shard's word on how it ended. */
  early?: Seen<RoundSettled>;
  /** The round that it has a seat in. */
  seatedIn?: string;
  ending?: Pick<SeatEnding['data'], 'outcome' | 'payout' | 'capped'> & { multiplier?: string };
  /** The key that signed its cash-out, or null if none did. */
  cashedOutBy?: string | null;
  /** Its round has been replayed, or it was refused. */
  replayed?: true;
  settled?: true;
  faulty?: true;
  stalled?: true;
}

/** What the table has said of a bet from another shard, until that shard's stake is read. */
export interface Visitor {
  readonly shard: number;
  readonly events: (Seen<SeatEvent> & { passOver: boolean })[];
  /** Once its round has been replayed. */
  isSound?: boolean;
}

/** All that replay must remember of the tables, as JSON. It grows with the chains, and not with their rounds. */
export interface TablesState {
  /** In the order that they were made. */
  readonly chains: ChainHistory[];
  chainsHead?: StreamHead;
  readonly tables: Partial<Record<TableGame, TableHistory>>;
  outages?: Partial<Record<TableGame, TableOutages>>;
  readonly bets: Partial<Record<string, BetHistory>>;
  visitors?: Partial<Record<string, Visitor>>;
  /** The log's start was not read, so what is met for the first time is taken on trust. */
  readonly partial: boolean;
  martingales?: Martingales;
}

export function newTables(partial: boolean): TablesState {
  return { chains: [], tables: {}, bets: {}, partial };
}
