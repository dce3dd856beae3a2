import { z } from 'zod';
import { Origin, PageUrl, Theme } from '../events/house.js';
import { BrandId, CurrencyCode, GameId, Id, PlayerId, Timestamp } from '../fields.js';
import { WalletToken } from './requests.js';
import { Session } from './responses.js';

const Surroundings = z.strictObject({
  game: GameId,
  returnUrl: PageUrl.optional().describe('Where the way back leads'),
  depositUrl: PageUrl.optional().describe('Where a wish to deposit leads, if the game is not in a frame'),
  language: z
    .string()
    .regex(/^[a-zA-Z]{2,3}([_-][a-zA-Z0-9]{2,8}){0,3}$/, 'must be a language such as "es"')
    .optional(),
});

export const LaunchRequest = Surroundings.extend({
  playerId: PlayerId,
  currency: CurrencyCode,
  walletToken: WalletToken.optional(),
}).meta({ example: { playerId: 'ann', game: 'mines', currency: 'USD', returnUrl: 'https://casino.example/' } });
export type LaunchRequest = z.infer<typeof LaunchRequest>;

export const DemoLaunchRequest = Surroundings.meta({ example: { game: 'mines' } });
export type DemoLaunchRequest = z.infer<typeof DemoLaunchRequest>;

export const Launch = z.object({ url: z.string(), expiresAt: Timestamp }).meta({ id: 'Launch' });
export type Launch = z.infer<typeof Launch>;

export const RedemptionRequest = z.strictObject({
  code: z.string().min(1).max(16_384).describe("From the fragment of a launch's URL, or of a round's link"),
});
export type RedemptionRequest = z.infer<typeof RedemptionRequest>;

/** What a page needs in order to look like its brand. */
export const BrandLook = z
  .object({ id: BrandId, name: z.string(), theme: Theme, origins: z.array(Origin) })
  .meta({ id: 'BrandLook' });
export type BrandLook = z.infer<typeof BrandLook>;

export const LaunchedSession = Session.extend({
  ...Surroundings.shape,
  mode: z.enum(['real', 'demo', 'round']).describe("A round's link gives a token that can only read that round"),
  brand: BrandLook,
  playerId: PlayerId,
  currency: CurrencyCode,
  roundId: Id.optional(),
}).meta({ id: 'LaunchedSession' });
export type LaunchedSession = z.infer<typeof LaunchedSession>;
