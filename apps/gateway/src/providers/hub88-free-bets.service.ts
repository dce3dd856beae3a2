import { walletDecimals } from '@croupier/brand-wallet';
import {
  type FreeRounds,
  Grant,
  IdempotencyKey,
  Instant,
  invalidField,
  parseField,
  PlayerId,
  Refusal,
  type StoredBrand,
} from '@croupier/contracts';
import { decimalsOf, formatAmount, shortestForm, unitsOf } from '@croupier/money';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { requestId } from '../back-end/request-id.js';
import { FreeRoundsService, issueId } from '../free-rounds/free-rounds.service.js';
import { Offers } from './offers.service.js';
import { CurrencyName, GameCode, type OperatorCall, orInteger, orNothing } from './provider-api.js';

/** `bet_value` counts in 1/100,000. */
const DECIMALS = 5;
const DEFAULT_LIFE_MS = 30 * 86_400_000;
/** A grant can be played at once, so its start may be ahead only as far as a clock may be. */
const MAX_START_AHEAD_MS = 5 * 60_000;

/** Hub88 writes times with no zone. They are read as UTC. */
const Time = z.preprocess((time) => (typeof time === 'string' && /T[\d:.]+$/.test(time) ? `${time}Z` : time), Instant);

const PrepaidFilter = z.object({ game_code: orNothing(GameCode) });
const RewardName = z.object({ reward_uuid: IdempotencyKey });
const Reward = RewardName.extend({
  user: orInteger(PlayerId),
  prepaid_uuid: orNothing(z.string().max(255)),
  game_code: orNothing(GameCode),
  currency: orNothing(CurrencyName),
  bet_value: z.int().min(1),
  bet_count: Grant.shape.rounds,
  start_time: orNothing(Time),
  end_time: orNothing(Time),
});

/** Operators keep these, so the derivation never changes. No issue's id has a NUL. */
const prepaidId = (brand: string, game: string, currency: string) =>
  requestId(`free rounds of ${brand}`, null, `prepaid\0${game}\0${currency}`);

function rewardOf({ brand, playerId, reference, games: [game = ''], currency, amount, ...grant }: FreeRounds) {
  const withoutZone = (time: string) => time.replace(/\.\d+Z$/, '');
  return {
    reward_uuid: reference,
    prepaid_uuid: prepaidId(brand, game, currency),
    user: playerId,
    game_code: game,
    currency,
    bet_value: Number((unitsOf(amount) * 10n ** BigInt(DECIMALS)) / 10n ** BigInt(decimalsOf(amount))),
    bet_count: grant.rounds,
    start_time: withoutZone(grant.grantedAt),
    end_time: withoutZone(grant.expiresAt),
  };
}

@Injectable()
export class Hub88FreeBets {
  constructor(
    private readonly offers: Offers,
    private readonly freeRounds: FreeRoundsService,
  ) {}

  prepaids({ brand, body }: OperatorCall) {
    const { game_code } = parseField(PrepaidFilter, body);
    return this.#prepaidsOf(brand).filter((prepaid) => prepaid.game_code === (game_code ?? prepaid.game_code));
  }

  async create({ brand, wallet, caller, body }: OperatorCall) {
    const reward = parseField(Reward, body);
    const { reward_uuid: reference, start_time, end_time } = reward;
    const { game, currency } = this.#subjectOf(brand, reward);
    const amount = shortestForm(formatAmount(BigInt(reward.bet_value), DECIMALS));
    const decimals = walletDecimals(wallet, currency);
    if (decimalsOf(amount) > decimals)
      throw invalidField('bet_value', `the brand's wallet keeps only ${decimals} decimals of this currency`);
    if (start_time !== undefined && Date.parse(start_time) > clock.nowMs() + MAX_START_AHEAD_MS)
      throw invalidField('start_time', 'must not be in the future: create the reward when it is to begin');

    const request = { games: [game], rounds: reward.bet_count, amount, currency };
    const issue = (expiresAt: string) =>
      this.freeRounds.issue(caller, reward.user, reference, { ...request, expiresAt });
    const issued = issue(end_time ?? new Date(clock.nowMs() + DEFAULT_LIFE_MS).toISOString());
    return rewardOf(
      await issued.catch(async (error: unknown) => {
        // A repeat with no end of its own has the first one's.
        const isRepeat =
          end_time === undefined && error instanceof Refusal && error.problem.code === 'idempotency_conflict';
        const earlier = isRepeat && (await this.freeRounds.find(caller, issueId(brand.id, reference)));
        if (!earlier) throw error;
        return issue(earlier.expiresAt);
      }),
    );
  }

  /** What has been won was paid round by round, and stays paid. */
  async cancel({ brand, caller, body }: OperatorCall) {
    return rewardOf(await this.freeRounds.cancel(caller, issueId(brand.id, parseField(RewardName, body).reward_uuid)));
  }

  /** One for each game and currency. Its nulls leave the stake and the count to the reward. */
  #prepaidsOf(brand: StoredBrand) {
    const games = this.offers.gamesOf(brand).filter(({ freeRounds }) => freeRounds);
    return games.flatMap(({ id, limits }) =>
      limits.map(({ currency }) => ({
        prepaid_uuid: prepaidId(brand.id, id, currency),
        game_code: id,
        currency,
        bet_value: null,
        bet_count: null,
      })),
    );
  }

  #subjectOf(brand: StoredBrand, { prepaid_uuid, game_code, currency }: z.infer<typeof Reward>) {
    if (game_code !== undefined && currency !== undefined) return { game: game_code, currency };
    const prepaid = this.#prepaidsOf(brand).find((listed) => listed.prepaid_uuid === prepaid_uuid);
    if (!prepaid)
      throw invalidField('prepaid_uuid', 'must be a listed prepaid, unless game_code and currency are given');
    return { game: game_code ?? prepaid.game_code, currency: currency ?? prepaid.currency };
  }
}
