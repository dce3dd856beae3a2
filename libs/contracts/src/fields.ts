import { AMOUNT_PATTERN, CURRENCY_CODE_PATTERN, MAX_DECIMALS, MAX_WHOLE_DIGITS } from '@croupier/money';
import { z } from 'zod';

const MAX_TEXT_LENGTH = 128;

/** Text that a user chose. Control characters and unpaired surrogates would not survive storage or a log unchanged. */
export const usersText = (maxLength = MAX_TEXT_LENGTH) =>
  z
    .string()
    .min(1)
    .max(maxLength)
    .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), 'must not contain control characters or unpaired surrogates');

export const PlayerId = usersText().refine(
  (id) => id !== '.' && id !== '..',
  'must not be "." or "..", which URLs drop',
);
export const BrandId = z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, 'must be a brand id such as "default"');

/** It holds the house's controls, the tables and the top of the log. A deployment from before shards is this one. */
export const FIRST_SHARD = 1;
export const MAX_SHARDS = 256;
export const ShardNumber = z.int().min(FIRST_SHARD).max(MAX_SHARDS);

export const ClientSeed = usersText();
export const Salt = usersText();
/** An actor or a reason. */
export const Note = usersText(500);

export const IdempotencyKey = z.string().regex(/^[\x20-\x7e]{1,255}$/, 'must be 1 to 255 printable ASCII characters');

export const Id = z
  .string()
  .regex(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/, 'must be a UUID in lower case')
  .meta({ format: 'uuid' });

export const Hash = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 lower-case hex characters');
export const CurrencyCode = z.string().regex(CURRENCY_CODE_PATTERN, 'must be a currency code such as "USD"');
export const GameId = z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, 'must be a game id such as "dice"');
export const Rules = z.string().regex(/^[a-z][a-z0-9-]{0,39}@\d{1,6}$/, 'must be a rules version such as "dice@1"');
export const TermsDigest = z.string().regex(/^[\w-]{1,64}$/, 'must be the "terms" of a game in GET /v1/games');
export const Count = z.int().min(0);
export const Timestamp = z.iso.datetime({ precision: 3 });

const AMOUNT_RULE =
  `must be a positive decimal string such as "1.50", ` +
  `with at most ${MAX_WHOLE_DIGITS} digits before the point and ${MAX_DECIMALS} after it`;

/** An amount as a caller sends it. */
export const AmountInput = z
  .string(AMOUNT_RULE)
  .regex(AMOUNT_PATTERN, { error: AMOUNT_RULE, abort: true })
  .refine((text) => /[1-9]/.test(text), 'must be more than zero');

/** An amount as Croupier writes it: with all of its currency's decimals. */
export const Amount = z.string().regex(/^\d{1,40}(\.\d{1,18})?$/, 'must be a decimal string');

export const SignedAmount = z.string().regex(/^-?\d{1,40}(\.\d{1,18})?$/, 'must be a decimal string');

/** In a currency's smallest units, and so under one unless an extra stake was rounded too. */
export const UnitFraction = z.string().regex(/^\d\.\d{18}$/, 'must be a decimal string with 18 places');

export const Multiplier = z.string().regex(/^\d{1,80}(\.\d{1,8})?$/, 'must be a decimal string');
export const ExactFraction = z.string().regex(/^\d{1,2000}\/[1-9]\d{0,1999}$/, 'must be a fraction such as "99/50"');

/** Under 0.001, limbo's 32-bit float would let its highest targets return more than they take. */
export const HouseEdge = z
  .string()
  .refine(
    (edge) => /^0\.\d{1,6}$/.test(edge) && Number(edge) >= 0.001 && Number(edge) <= 0.25,
    'must be a decimal from 0.001 to 0.25',
  );

export const Scheme = z.enum(['standard', 'uniform']);

/** Params, draws, states and moves: only the game knows their shape. */
export const GameData = z.record(z.string(), z.unknown());
export type GameData = z.infer<typeof GameData>;

export const GameAction = z.looseObject({ type: z.string().max(40) });
export type GameAction = z.infer<typeof GameAction>;
