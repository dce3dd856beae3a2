import { z } from 'zod';
import { RoundSeed } from '../events/seeds.js';
import { Signed } from '../events/signed.js';
import {
  AmountInput,
  ClientSeed,
  CurrencyCode,
  GameAction,
  GameData,
  GameId,
  Hash,
  Id,
  PlayerId,
  TermsDigest,
  usersText,
} from '../fields.js';
import { RoundStatus } from './responses.js';

const MAX_PAGE_ITEMS = 200;

export const WalletToken = usersText(512).describe(
  "For a brand with its own wallet: the session's name there, which each call to that wallet quotes",
);

export const SessionRequest = z
  .strictObject({
    playerId: PlayerId,
    currency: CurrencyCode.optional().describe('The token then bets in no other. A brand with its own wallet needs it'),
    walletToken: WalletToken.optional(),
  })
  .meta({ example: { playerId: 'ann' } });
export type SessionRequest = z.infer<typeof SessionRequest>;

export const TransferRequest = z
  .strictObject({ amount: AmountInput, currency: CurrencyCode })
  .meta({ example: { amount: '100', currency: 'USD' } });
export type TransferRequest = z.infer<typeof TransferRequest>;

export const BetRequest = z
  .strictObject({
    game: GameId,
    amount: AmountInput,
    currency: CurrencyCode,
    params: GameData.default({}).describe("See the game's options in GET /v1/games"),
    roundSeed: RoundSeed.optional(),
    terms: TermsDigest.optional().describe(
      'From the listing that the player saw. The bet is taken on those or not at all',
    ),
    signed: Signed.optional().describe('The same bet, with the seeds and terms that it must be played on'),
    freeRoundsId: Id.optional().describe("Spends one round of this grant. The amount and currency must be the grant's"),
  })
  .meta({
    example: { game: 'dice', amount: '1.00', currency: 'USD', params: { target: '50.50', condition: 'above' } },
  });
export type BetRequest = z.infer<typeof BetRequest>;

export const ActionRequest = GameAction.extend({ step: z.int32().min(0), signed: Signed.optional() }).meta({
  example: { step: 0, type: 'reveal', tile: 12 },
});
export type ActionRequest = z.infer<typeof ActionRequest>;

export function moveOf({ step, signed, ...action }: ActionRequest) {
  return { step, action, signed };
}

export const RotationRequest = z.strictObject({ clientSeed: ClientSeed, nextServerSeedHash: Hash });
export type RotationRequest = z.infer<typeof RotationRequest>;

export const Cursor = z.string().regex(/^\d{1,15}$/, 'must be the "next" of an earlier page');

export const PageQuery = z.strictObject({
  after: Cursor.optional(),
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_ITEMS).default(50),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const Instant = z.iso
  .datetime({ offset: true, abort: true, error: 'must be a time such as 2026-01-31T00:00:00Z' })
  .refine((time) => time >= '1970' && time < '9999', 'must be in the years 1970 to 9998');

export const HistoryCursor = z
  .string()
  .regex(/^(\d{1,15}|x)(_(\d{1,15}|x)){0,255}$/, 'must be the "next" of an earlier page');

export const HistoryQuery = PageQuery.extend({
  after: HistoryCursor.optional(),
  playerId: PlayerId.optional(),
  game: GameId.optional(),
  status: RoundStatus.optional(),
  from: Instant.optional(),
  to: Instant.optional(),
});
export type HistoryQuery = z.infer<typeof HistoryQuery>;
