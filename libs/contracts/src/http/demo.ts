import { z } from 'zod';
import { CurrencyCode, PlayerId } from '../fields.js';
import { Session } from './responses.js';

export const DemoSessionRequest = z.strictObject({
  secret: z
    .string()
    .regex(/^[0-9a-f]{32}$/, 'must be 32 lower-case hex characters')
    .describe('Random, and kept by the visitor. The same secret gives the same guest'),
});
export type DemoSessionRequest = z.infer<typeof DemoSessionRequest>;

export const DemoSession = Session.extend({ playerId: PlayerId }).meta({ id: 'DemoSession' });
export type DemoSession = z.infer<typeof DemoSession>;

export const DemoRefillRequest = z.strictObject({ currency: CurrencyCode });
export type DemoRefillRequest = z.infer<typeof DemoRefillRequest>;
