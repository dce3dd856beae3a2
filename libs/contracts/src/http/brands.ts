import { z } from 'zod';
import { Market, ProfileRules } from '../events/profile.js';
import { BrandId } from '../fields.js';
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

export const BrandRequest = Attribution.extend({
  profile: z
    .union([Market, ProfileRules.partial()], { error: profileFault })
    .nullable()
    .describe('A market, or rules written out, where one that is left out restricts nothing. Null removes the profile'),
}).meta({ example: { profile: 'uk' } });
export type BrandRequest = z.infer<typeof BrandRequest>;

export const Brand = z
  .object({
    id: BrandId,
    profile: z.union([Market, ProfileRules]).nullable(),
    rules: ProfileRules.describe('What the profile comes to'),
  })
  .meta({ id: 'Brand' });
export type Brand = z.infer<typeof Brand>;

export const BrandPage = page(Brand);
