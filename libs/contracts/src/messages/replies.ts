import { z } from 'zod';
import type { ShardWeight } from '../events/house.js';
import type { BetAccepted, RoundSettled } from '../events/wallet.js';
import type { ChangeRecord, RatesRecord } from '../http/controls.js';
import type { FreeRounds } from '../http/free-rounds.js';
import type { ActiveSeeds, RoundProgress, Rotation, TransferReceipt } from '../http/responses.js';
import type { Problem } from '../problems.js';
import type { StoredBrand } from './house.js';

/** As in W3C Trace Context. */
export const TraceId = z.string().regex(/^[0-9a-f]{32}$/);

/** Where the gateway that took a request waits for its answer. It travels with the request through every service. */
export const ReplyTo = z.object({ partition: z.int().min(0), id: z.string().max(80), traceId: TraceId.optional() });
export type ReplyTo = z.infer<typeof ReplyTo>;

export type Reply<Value> = { value: Value } | { problem: Problem };

/** The wallet's part of a round. */
export interface RoundMoney {
  accepted: Pick<BetAccepted, 'subject' | 'time' | 'data'>;
  /** Once it is settled. */
  outcome?: RoundSettled['data']['outcome'];
  settledAt?: string;
  /** After its latest entry in the ledger. With a brand's own wallet, it is the balance there. */
  balance: string;
}

export interface PlayedRound {
  stake: RoundMoney;
  play: RoundProgress;
}

/** The answer that each of the gateway's commands ends in, whichever service gives it. */
export interface CommandReplies {
  'make-transfer.v1': TransferReceipt;
  'change-control.v1': ChangeRecord;
  'change-rates.v1': RatesRecord;
  /** The brand as that change left it. It has the sealed keys for as long as they are the brand's. */
  'change-brand.v1': StoredBrand;
  'change-shard.v1': ShardWeight;
  'grant-free-rounds.v1': FreeRounds;
  'end-free-rounds.v1': FreeRounds;
  'place-bet.v1': PlayedRound;
  'take-action.v1': PlayedRound;
  'open-seeds.v1': ActiveSeeds;
  'rotate-seeds.v1': Rotation;
  'close-period.v1': true;
}
