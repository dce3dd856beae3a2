import { z } from 'zod';
import type { ControlChanged } from '../events/controls.js';
import type { BrandChanged, BrandSettings, ShardChanged, ShardWeight } from '../events/house.js';
import type { RatesChanged } from '../events/rates.js';
import { Count, Id } from '../fields.js';
import type { HouseControl, Rates } from '../http/controls.js';

/** What holds for all players. The first shard numbers its changes from 1, and every other has a copy of the first so many. */

export type HouseChange = ControlChanged | RatesChanged | BrandChanged | ShardChanged;

/** How far a shard has the changes. The id tells two histories of one length apart, as a restore can make them. */
export const HouseVersion = z.object({ count: Count, changeId: Id.nullable() });
export type HouseVersion = z.infer<typeof HouseVersion>;

export interface BrandSecrets {
  /** The three keys, sealed by a gateway under the token key, so that a repeated request can be given them again. */
  readonly sealedKeys?: string;
  /** The wallet's secret or private key, sealed under CROUPIER_BRAND_KEY for `walletSecretContext`. */
  readonly sealedSecret?: string;
}

export type StoredBrand = BrandSettings & BrandSecrets;

export const walletSecretContext = (brand: string) => `wallet of ${brand}`;

export interface HouseView {
  readonly version: HouseVersion;
  /** The deployment's, and each brand's under `brandControl`'s names. */
  readonly controls: HouseControl[];
  readonly rates: Rates;
  /** The default brand is first. */
  readonly brands: StoredBrand[];
  /** In order, from shard 1. */
  readonly shards: ShardWeight[];
  /** Of the first shard's last restore. What was heard of a player's shard before that may no longer hold. */
  readonly restoreId?: string;
}

/** A brand's change comes with the secrets that the brand has now. */
export type CopiedChange = Pick<HouseChange, 'type' | 'time' | 'data'> & BrandSecrets;
