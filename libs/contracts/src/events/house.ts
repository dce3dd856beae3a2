import { z } from 'zod';
import { BrandId, CurrencyCode, GameId, Hash, ShardNumber, usersText } from '../fields.js';
import { ChangeStamp } from './controls.js';
import { cloudEvent } from './envelope.js';

/** Brands and shards. Like the house's controls and rates, they are changed on the first shard and copied to the rest. */

const MAX_URL_LENGTH = 2_000;
const MAX_LOGO_LENGTH = 32 * 1024;

/** Whatever is in a URL reaches the log, so it has no place for a secret. */
export const BaseUrl = z
  .string()
  .max(MAX_URL_LENGTH)
  .regex(
    /^https?:\/\/[\w.:[\]-]+(\/[\w.~%/-]*)?$/,
    'must be an http or https URL with no user, query or fragment, such as https://casino.example/wallet',
  );

export const PageUrl = z
  .string()
  .max(MAX_URL_LENGTH)
  .regex(/^https?:\/\/[!-~]+$/, 'must be an http or https URL');

export const Origin = z
  .string()
  .max(255)
  .regex(/^https?:\/\/[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:\d{1,5})?$/, 'must be an origin such as https://casino.example');

const Color = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'must be a colour such as "#1a2c38"');

export const Theme = z.strictObject({
  logo: z
    .string()
    .max(MAX_LOGO_LENGTH)
    .regex(
      /^(https?:\/\/[a-z0-9.-]+(:\d{1,5})?\/[!-~]*|data:image\/(png|jpeg|webp|svg\+xml);base64,[A-Za-z0-9+/]+=*)$/,
      "must be a picture's http or https URL, or a data URL in base64",
    )
    .optional(),
  accent: Color.optional().describe('Of buttons and highlights'),
  background: Color.optional(),
});
export type Theme = z.infer<typeof Theme>;

export const WalletProtocol = z.enum(['softswiss', 'hub88']);
export type WalletProtocol = z.infer<typeof WalletProtocol>;

const Decimals = z.int().min(0).max(18);

/** A brand's own wallet, without its secret. */
export const WalletSettings = z.object({
  protocol: WalletProtocol,
  url: BaseUrl,
  operatorId: usersText().optional().describe("The protocol's casino_id or operator_id. The default is the brand's id"),
  publicKey: z
    .string()
    .max(4_096)
    .optional()
    .describe("For hub88: the operator's RSA key in PEM, which checks its calls"),
  decimals: Decimals.or(z.record(CurrencyCode, Decimals))
    .optional()
    .describe(
      'How many the wallet keeps, if that is fewer than its protocol can carry: for all currencies, or by currency',
    ),
  timeoutMs: z.int().min(100).max(15_000).optional().describe('For one attempt. The default is 5,000'),
  concurrency: z.int().min(1).max(1_024).optional().describe('Calls at once from each process. The default is 256'),
});
export type WalletSettings = z.infer<typeof WalletSettings>;

export const STAFF_ROLES = ['operator', 'support', 'auditor'] as const;
export type StaffRole = (typeof STAFF_ROLES)[number];

export const BrandSettings = z.object({
  id: BrandId,
  name: usersText(100),
  currencies: z.array(CurrencyCode).min(1).max(200).nullable().describe("Null is all of the deployment's"),
  games: z.array(GameId).min(1).max(200).nullable().describe("Null is all of the deployment's"),
  origins: z.array(Origin).max(50).describe('The pages that may hold its games in a frame'),
  theme: Theme,
  wallet: WalletSettings.nullable().describe("Null is Croupier's own ledger"),
  keyDigests: z
    .record(z.enum(STAFF_ROLES), Hash)
    .nullable()
    .describe("The SHA-256 of each role's key. The default brand has none until they are made"),
});
export type BrandSettings = z.infer<typeof BrandSettings>;

/** It has the whole brand, as it is from then on. */
export const BrandChanged = cloudEvent(
  'wallet',
  'croupier.brand.changed.v1',
  ChangeStamp.extend({ brand: BrandSettings }),
);
export type BrandChanged = z.infer<typeof BrandChanged>;

export const ShardWeight = z.object({
  shard: ShardNumber,
  weight: z.int().min(0).max(1_000_000).describe('Its share of the new players, against the sum of all weights'),
});
export type ShardWeight = z.infer<typeof ShardWeight>;

export const ShardChange = ChangeStamp.extend(ShardWeight.shape).extend({
  restored: z.literal(true).optional().describe('The shard has been restored from a backup, and has lost writes'),
});

/** The first for a shard adds it. */
export const ShardChanged = cloudEvent('wallet', 'croupier.shard.changed.v1', ShardChange);
export type ShardChanged = z.infer<typeof ShardChanged>;
