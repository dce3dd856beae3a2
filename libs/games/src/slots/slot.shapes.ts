import { z } from 'zod';
import { count, decimal } from '../kit/shapes.js';

export const symbols = z.array(z.string()).describe('Down each reel, left to right');

const win = z.object({
  line: count.optional().describe('From 1. A prize that is on no line has none'),
  symbol: z.string(),
  count,
  multiplier: decimal.describe('What the rules put on the prize in the paytable'),
  pays: decimal.describe('In stakes'),
});

/** `record` is what the slot's own `record` gives for each spin. */
export function slotDraw(record: z.ZodRawShape): z.ZodObject {
  const spin = z.object({
    ...record,
    multiplier: decimal,
    wins: z.array(win),
    pays: decimal.describe('In stakes'),
    freeSpins: count.optional().describe('How many this spin awards'),
  });
  return z.object({
    spins: z.array(spin).describe('The paid spin, and all that it led to'),
    multiplier: decimal,
    fraction: z
      .string()
      .regex(/^\d+\/\d+$/)
      .describe('The multiplier, exactly'),
  });
}
