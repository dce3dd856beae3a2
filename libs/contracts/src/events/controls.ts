/** Limits and switches. Each is a named value in a player's stream, or in the house's. */
import { z } from 'zod';
import { Amount, Id, Note, Timestamp } from '../fields.js';
import { DEFAULT_BRAND } from '../players.js';
import { cloudEvent } from './envelope.js';
import { Profile } from './profile.js';

export const LimitKind = z.enum(['deposit', 'stake', 'loss']);
export type LimitKind = z.infer<typeof LimitKind>;
export const LimitPeriod = z.enum(['day', 'week', 'month']);
export type LimitPeriod = z.infer<typeof LimitPeriod>;
export const LimitSetter = z.enum(['player', 'operator']);
export type LimitSetter = z.infer<typeof LimitSetter>;

export const FOR_EVER = '9999-12-31T00:00:00.000Z';

export const CONTROLS = {
  /** A player's, or the house's for everything. */
  suspended: 'suspended',
  excludedUntil: 'excludedUntil',
  tokensRevokedAt: 'tokensRevokedAt',
  limit: (currency: string, kind: LimitKind, period: LimitPeriod, setBy: LimitSetter) =>
    `limits/${currency}/${kind}/${period}/${setBy}`,
  minRoundMs: 'minRoundMs',
  /** A brand's. */
  profile: 'profile',
  gameSuspended: (game: string) => `games/${game}/suspended`,
  gameLimits: (game: string, currency: string) => `games/${game}/limits/${currency}`,
} as const;

/** The name under which the house keeps a control that holds for one brand. The default brand's profile has its bare name. */
export function brandControl(brand: string, control: string): string {
  return brand === DEFAULT_BRAND && control === CONTROLS.profile ? control : `brands/${brand}/${control}`;
}

/** The other way. A control of the whole deployment has no brand. */
export function scopeOf(name: string): { brand?: string; control: string } {
  const [, brand, control = name] = /^brands\/([^/]+)\/(.+)$/.exec(name) ?? [];
  return { brand: name === CONTROLS.profile ? DEFAULT_BRAND : brand, control };
}

export const isPlayerLimit = (control: string) => control.startsWith('limits/');

export const GameLimits = z.object({
  minStake: Amount.nullable(),
  maxStake: Amount.nullable(),
  maxPayout: Amount.nullable(),
});
export type GameLimits = z.infer<typeof GameLimits>;

/** Null is not set. */
export const ControlValue = z.union([z.boolean(), z.int(), z.string().max(64), GameLimits, Profile]).nullable();
export type ControlValue = z.infer<typeof ControlValue>;

export const ControlName = z.string().regex(/^[\w/-]{1,160}$/);

export const Author = z.object({
  role: LimitSetter,
  keyId: z.string().max(16).optional().describe("Which of the operator's keys was used"),
  actor: Note.optional().describe('Whom the operator named'),
});
export type Author = z.infer<typeof Author>;

/** What every change of the house's has. */
export const ChangeStamp = z.object({
  changeId: Id,
  by: Author,
  reason: Note.optional(),
  madeAt: Timestamp.optional().describe("Only in a copy of the change: its time in the first shard's log"),
});

export const ControlChange = z.object({
  changeId: Id,
  control: ControlName,
  old: ControlValue.describe('What was in force. It stays so until effectiveAt'),
  new: ControlValue,
  effectiveAt: Timestamp,
  ...ChangeStamp.omit({ changeId: true }).shape,
});

export const ControlChanged = cloudEvent('wallet', 'croupier.control.changed.v1', ControlChange);
export type ControlChanged = z.infer<typeof ControlChanged>;
