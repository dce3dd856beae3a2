import { z } from 'zod';
import { ControlChange, ControlName, ControlValue, LimitKind, LimitPeriod, LimitSetter } from '../events/controls.js';
import { MinRoundMs } from '../events/profile.js';
import { RatesChange, RateTable } from '../events/rates.js';
import { Amount, AmountInput, BrandId, CurrencyCode, GameId, Note, PlayerId, Timestamp } from '../fields.js';
import { Instant } from './requests.js';
import { page } from './responses.js';

/** For the record of a change that the operator makes. */
export const Attribution = z.strictObject({
  actor: Note.optional().describe('Who in your organisation decided it'),
  reason: Note.optional(),
});
export type Attribution = z.infer<typeof Attribution>;

export const LimitRequest = z
  .strictObject({
    kind: LimitKind,
    period: LimitPeriod.describe('By the calendar, in UTC. A week starts on Monday'),
    currency: CurrencyCode,
    amount: AmountInput.nullable().describe('Null removes the limit'),
  })
  .meta({ example: { kind: 'loss', period: 'day', currency: 'USD', amount: '50' } });
export type LimitRequest = z.infer<typeof LimitRequest>;

export const OperatorLimitRequest = LimitRequest.extend(Attribution.shape);
export type OperatorLimitRequest = z.infer<typeof OperatorLimitRequest>;

export const ExclusionRequest = z.strictObject({ until: Instant.nullable().describe('Null is for ever') });
export type ExclusionRequest = z.infer<typeof ExclusionRequest>;

export const OperatorExclusionRequest = ExclusionRequest.extend(Attribution.shape);
export type OperatorExclusionRequest = z.infer<typeof OperatorExclusionRequest>;

export const SuspensionRequest = Attribution.extend({
  suspended: z.boolean(),
  playerId: PlayerId.optional(),
  game: GameId.optional().describe('With neither this nor playerId, the switch is for everything'),
}).refine(({ playerId, game }) => playerId === undefined || game === undefined, {
  path: ['game'],
  error: 'cannot be given with playerId',
});
export type SuspensionRequest = z.infer<typeof SuspensionRequest>;

const bound = AmountInput.nullable().default(null);

export const GameLimitsRequest = Attribution.extend({
  currency: CurrencyCode,
  minStake: bound,
  maxStake: bound,
  maxPayout: bound,
});
export type GameLimitsRequest = z.infer<typeof GameLimitsRequest>;

export const PaceRequest = Attribution.extend({ minRoundMs: MinRoundMs });
export type PaceRequest = z.infer<typeof PaceRequest>;

export const RatesRequest = Attribution.extend(RateTable.shape).meta({
  example: { base: 'USD', rates: { EUR: '1.08' } },
});
export type RatesRequest = z.infer<typeof RatesRequest>;

export const RatesRecord = RatesChange.omit({ madeAt: true })
  .extend({ changedAt: Timestamp })
  .meta({ id: 'RatesChange' });
export type RatesRecord = z.infer<typeof RatesRecord>;

export const Rates = RateTable.extend({ base: CurrencyCode.nullable().describe('Null until a rate is set') }).meta({
  id: 'Rates',
});
export type Rates = z.infer<typeof Rates>;

export const ChangeRecord = ControlChange.omit({ madeAt: true })
  .extend({
    brand: BrandId.nullable().describe('Null for a control of the whole deployment'),
    playerId: PlayerId.nullable().describe("Null for the house's controls"),
    changedAt: Timestamp,
  })
  .meta({ id: 'ControlChange' });
export type ChangeRecord = z.infer<typeof ChangeRecord>;

/** The cursor before a feed's first record. */
export const FEED_START = '0';

export const HouseControl = z
  .object({
    control: ControlName,
    value: ControlValue,
    brand: BrandId.optional().describe('Only if it holds for one brand, and not for the whole deployment'),
  })
  .meta({ id: 'HouseControl' });
export type HouseControl = z.infer<typeof HouseControl>;

export const PlayerLimits = z
  .object({
    suspended: z.boolean(),
    excludedUntil: Timestamp.nullable(),
    now: Timestamp.describe("By the server's clock. Count the end of an exclusion from it"),
    limits: z.array(
      z.object({
        kind: LimitKind,
        period: LimitPeriod,
        currency: CurrencyCode,
        setBy: LimitSetter,
        amount: Amount,
        remaining: Amount,
        pending: z
          .object({ amount: Amount.nullable(), effectiveAt: Timestamp })
          .nullable()
          .describe('A loosening that waits'),
      }),
    ),
  })
  .meta({ id: 'PlayerLimits' });
export type PlayerLimits = z.infer<typeof PlayerLimits>;

export const ChangePage = page(ChangeRecord);
export const HouseControlPage = page(HouseControl);
