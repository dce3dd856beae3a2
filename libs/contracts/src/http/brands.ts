import { z } from 'zod';
import { BrandSettings, STAFF_ROLES, WalletSettings } from '../events/house.js';
import { Market, ProfileRules } from '../events/profile.js';
import { BrandId, usersText } from '../fields.js';
import { fieldName } from '../validation.js';
import { Attribution } from './controls.js';
import { page } from './responses.js';

/** A union's own message would not say which of the rules is wrong. */
function profileFault({ input, errors }: z.core.$ZodRawIssue<z.core.$ZodIssueInvalidUnion>): string {
  const issue = errors[1]?.[0];
  if (typeof input !== 'object' || Array.isArray(input) || !issue)
    return `must be ${Market.options.join(', ')}, the rules written out, or null`;
  if (issue.code !== 'unrecognized_keys') return `${fieldName(issue.path)}: ${issue.message}`;
  return `${fieldName([...issue.path, ...issue.keys.slice(0, 1)])}: is not a known field`;
}

const WalletRequest = z.strictObject({
  ...WalletSettings.shape,
  secret: usersText(512).optional().describe('For softswiss: the secret that signs calls both ways'),
  privateKey: z.string().max(8_192).optional().describe('For hub88: our RSA key in PEM, which signs our calls'),
});
export type WalletRequest = z.infer<typeof WalletRequest>;

const BrandFields = Attribution.extend({
  ...BrandSettings.pick({ name: true, currencies: true, games: true, origins: true, theme: true }).partial().shape,
  profile: z
    .union([Market, ProfileRules.partial()], { error: profileFault })
    .nullable()
    .optional()
    .describe('A market, or rules written out, where one that is left out restricts nothing. Null removes the profile'),
  wallet: WalletRequest.nullable()
    .optional()
    .describe("The brand's own wallet. Whether it has one, and its protocol, never change"),
});

export const NewBrandRequest = BrandFields.extend({ id: BrandId, name: BrandSettings.shape.name }).meta({
  example: { id: 'lucky', name: 'Lucky Casino', currencies: ['USD'], origins: ['https://casino.example'] },
});
export type NewBrandRequest = z.infer<typeof NewBrandRequest>;

/** What is left out stays as it is. */
export const BrandRequest = BrandFields.extend({
  replaceKeys: z.literal(true).optional().describe('Makes three new keys, and ends the old ones'),
}).meta({ example: { profile: 'uk' } });
export type BrandRequest = z.infer<typeof BrandRequest>;

const BrandKeys = z.object({
  key: z.string().describe('An operator key for this brand alone'),
  supportKey: z.string(),
  auditorKey: z.string(),
});
export type BrandKeys = z.infer<typeof BrandKeys>;

export const Brand = z
  .object({
    ...BrandSettings.omit({ keyDigests: true }).shape,
    profile: z.union([Market, ProfileRules]).nullable(),
    rules: ProfileRules.describe('What the profile comes to'),
    providerUrl: z
      .string()
      .nullable()
      .describe("With a wallet: the base of its protocol's launch and free-spin routes"),
    ...BrandKeys.partial().shape,
  })
  .meta({ id: 'Brand', description: 'The keys are only in the answer to the request that made them' });
export type Brand = z.infer<typeof Brand>;

export const BrandPage = page(Brand);

export const Me = z
  .object({
    role: z.enum([...STAFF_ROLES, 'player']),
    brand: BrandId.nullable().describe('Null for a key of the whole deployment'),
  })
  .meta({ id: 'Me' });
export type Me = z.infer<typeof Me>;
