import { z } from 'zod';
import { AmountInput, CurrencyCode } from '../fields.js';
import { ChangeStamp } from './controls.js';
import { cloudEvent } from './envelope.js';

export const RateTable = z.object({
  base: CurrencyCode,
  rates: z.record(CurrencyCode, AmountInput).describe('What one of each currency is worth in the base'),
});

export const RatesChange = RateTable.extend(ChangeStamp.shape);

/** It is in the house's stream, and has only the rates that were sent. */
export const RatesChanged = cloudEvent('wallet', 'croupier.rates.changed.v1', RatesChange);
export type RatesChanged = z.infer<typeof RatesChanged>;
