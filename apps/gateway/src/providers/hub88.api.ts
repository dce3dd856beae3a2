import {
  type GameListing,
  Id,
  invalidField,
  parseField,
  PlayerId,
  type Problem,
  type ProblemCode,
  PROBLEMS,
  Refusal,
  WalletToken,
} from '@croupier/contracts';
import { PLAY_CURRENCY } from '@croupier/money';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Shards } from '../back-end/shards.service.js';
import { PublicUrl } from '../http/public-url.service.js';
import { LaunchesService } from '../launches/launches.service.js';
import { Hub88FreeBets } from './hub88-free-bets.service.js';
import { Offers } from './offers.service.js';
import {
  CurrencyName,
  type ErrorAnswer,
  GameCode,
  Language,
  type OperatorCall,
  OptionalUrl,
  orInteger,
  orNothing,
  type ProviderApi,
} from './provider-api.js';

const GameUrl = z.object({
  game_code: GameCode,
  currency: CurrencyName,
  lang: Language,
  lobby_url: OptionalUrl,
  deposit_url: OptionalUrl,
});
const Player = z.object({ user: orInteger(PlayerId), token: WalletToken });
const RoundName = z.object({ round: orNothing(Id), transaction_uuid: orNothing(Id) });

const BY_PROBLEM: Partial<Record<ProblemCode, string>> = {
  unauthenticated: 'INVALID_SIGNATURE',
  self_excluded: 'USER_DISABLED',
  stake_out_of_range: 'LIMIT_REACHED',
  idempotency_conflict: 'DUPLICATE_TRANSACTION',
  not_found: 'TRANSACTION_DOES_NOT_EXIST',
  invalid_request: 'WRONG_SYNTAX',
  body_too_large: 'WRONG_SYNTAX',
};

const BY_FIELD: Partial<Record<string, string>> = {
  brand: 'INVALID_PARTNER',
  game: 'INVALID_GAME',
  'games.0': 'INVALID_GAME',
  currency: 'WRONG_CURRENCY',
};

const nameOf = ({ id, art }: GameListing) =>
  art?.title ?? id.replaceAll('-', ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

/** The routes that Hub88 calls on a supplier. Fields that Croupier has no use for are ignored, and kept nowhere. */
@Injectable()
export class Hub88Api implements ProviderApi {
  readonly operatorField = 'operator_id';

  readonly routes: ProviderApi['routes'] = {
    '/game/url': (call) => this.#launch(call),
    '/game/list': (call) => this.#list(call),
    '/game/round': (call) => this.#round(call),
    '/freebet/prepaids/list': (call) => this.freeBets.prepaids(call),
    '/freebet/rewards/create': (call) => this.freeBets.create(call),
    '/freebet/rewards/cancel': (call) => this.freeBets.cancel(call),
  };

  constructor(
    private readonly launches: LaunchesService,
    private readonly freeBets: Hub88FreeBets,
    private readonly offers: Offers,
    private readonly publicUrl: PublicUrl,
    private readonly shards: Shards,
  ) {}

  /** The protocol's statuses are its wallet's. They are used here too, under the HTTP status that our own API would give. */
  errorAnswer({ code, field = '', detail }: Problem): ErrorAnswer {
    const status = `RS_ERROR_${BY_FIELD[field] ?? BY_PROBLEM[code] ?? 'UNKNOWN'}`;
    return { status: PROBLEMS[code][0], body: { status, error: detail } };
  }

  async #launch({ brand, body, site }: OperatorCall) {
    const { game_code: game, currency, lang, lobby_url, deposit_url } = parseField(GameUrl, body);
    const surroundings = { game, language: lang, returnUrl: lobby_url, depositUrl: deposit_url };
    if (currency === PLAY_CURRENCY) return { url: (await this.launches.demo(brand.id, surroundings, site)).url };
    const { user: playerId, token: walletToken } = parseField(Player, body);
    const { url } = await this.launches.real(brand.id, { ...surroundings, playerId, currency, walletToken }, site);
    return { url };
  }

  #list({ brand, site }: OperatorCall) {
    return this.offers.gamesOf(brand).map((game) => {
      const cover = game.art?.cover === undefined ? '' : `${this.publicUrl.of(site)}/${game.art.cover}`;
      return {
        game_code: game.id,
        name: nameOf(game),
        product: 'Croupier',
        category: 'Casual',
        enabled: !game.suspended,
        platforms: ['GPL_DESKTOP', 'GPL_MOBILE'],
        blocked_countries: [],
        url_thumb: cover,
        url_background: cover,
        freebet_support: game.freeRounds,
      };
    });
  }

  async #round({ brand, caller, body, site }: OperatorCall) {
    const { round, transaction_uuid } = parseField(RoundName, body);
    const roundId = round ?? (await this.#roundOf(brand.id, transaction_uuid));
    return { url: (await this.launches.round(caller, roundId, site)).url };
  }

  async #roundOf(brand: string, transactionId: string | undefined): Promise<string> {
    if (transactionId === undefined) throw invalidField('round', 'is required, unless transaction_uuid is given');
    const roundId = await this.shards.find(async (back) => {
      const hits = await back.query('wallet', 'search', { q: transactionId, brand });
      return hits.find(({ kind, id }) => kind === 'transaction' && id === transactionId)?.roundId ?? null;
    });
    if (roundId !== null) return roundId;
    throw new Refusal({ code: 'not_found', detail: 'transaction_uuid: no transaction that moved money has this id' });
  }
}
