import { z } from 'zod';
import { ServiceStart } from '../../events/service.js';
import { BrandId, Count, Id, ShardNumber, Timestamp } from '../../fields.js';
import type { PlayerLimits } from '../../http/controls.js';
import type { FreeRounds } from '../../http/free-rounds.js';
import { PageQuery } from '../../http/requests.js';
import type { Balance, Page } from '../../http/responses.js';
import type { WalletCall, WalletHealth } from '../../http/wallet-calls.js';
import { PlayerKey } from '../../players.js';
import { type CopiedChange, HouseVersion, type HouseView } from '../house.js';
import type { RoundMoney } from '../replies.js';

const OfPlayer = z.object({ playerId: PlayerKey });

export const WALLET_QUERIES = {
  time: z.object({}),
  balances: OfPlayer,
  stake: z.object({ roundId: Id }),
  limits: OfPlayer,
  lastRevocation: OfPlayer,
  /** Those since a time, oldest first, as a feed. */
  revocations: z.object({ since: Timestamp, after: z.string().max(40).optional(), limit: Count.max(200) }),
  recordStart: ServiceStart.extend({ service: z.enum(['gateway', 'auditor']) }),

  house: z.object({ known: HouseVersion.optional() }),
  houseChanges: z.object({ after: HouseVersion }),
  /** Has a shard copy the house's changes now. It answers once it has this many. */
  copyHouse: z.object({ count: Count }),

  /** The first shard knows where every player is, and another only its own. */
  placement: OfPlayer,
  /** To the first shard. A new player goes to none of `avoid`, unless no other takes players. */
  place: OfPlayer.extend({ avoid: z.array(ShardNumber).optional() }),
  /** Tells a shard that a player was placed on it, so that it can say so while the first is down. */
  claim: OfPlayer,
  players: z.object({}),

  spendCode: z.object({ id: Id, expiresAt: Timestamp }),

  /** Newest first. */
  freeRounds: PageQuery.extend({ playerId: PlayerKey, active: z.boolean().optional() }),
  grant: z.object({ freeRoundsId: Id }),
  grantOwner: OfPlayer.extend({ freeRoundsId: Id }),

  /** Those that have failed at least once, oldest first. `after` is the `createdAt` and `id` of one, with a space between. */
  walletCalls: z.object({ brand: BrandId.optional(), after: z.string().max(80).optional(), limit: Count.max(200) }),
  walletHealth: z.object({ brand: BrandId.optional() }),
  /** Makes a call due now. */
  retryCall: z.object({ id: Id, brand: BrandId.optional() }),
};

export interface WalletAnswers {
  /** In milliseconds since 1970. */
  time: number;
  balances: Balance[];
  stake: RoundMoney | null;
  limits: PlayerLimits;
  /** The player's `tokensRevokedAt`. */
  lastRevocation: string | null;
  revocations: { items: { playerId: string; revokedAt: string }[]; next: string };
  recordStart: true;

  /** Null if it is the one that is known. */
  house: HouseView | null;
  /** Some of those that follow. Null if this shard's history does not have that version. */
  houseChanges: CopiedChange[] | null;
  copyHouse: true;

  placement: number | null;
  place: number;
  claim: true;
  /** How many have been placed on this shard. */
  players: number;

  /** False if it was spent before. */
  spendCode: boolean;

  freeRounds: Page<FreeRounds>;
  grant: FreeRounds | null;
  /** The key of the player who was first named with that id. */
  grantOwner: string;

  walletCalls: WalletCall[];
  /** Only the brands that have a failing call. */
  walletHealth: WalletHealth[];
  retryCall: WalletCall | null;
}
