import { PlayerId, parseField, type Problem, PROBLEMS, type ProblemCode, WalletToken } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { LaunchesService } from '../launches/launches.service.js';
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
import { SoftswissFreeSpins } from './softswiss-free-spins.service.js';

const BASE = '/api/v1/softswiss';

const DemoLaunch = z.object({
  game: GameCode,
  locale: Language,
  urls: orNothing(z.object({ return_url: OptionalUrl, deposit_url: OptionalUrl })),
});

const RealLaunch = DemoLaunch.extend({
  account: z.object({ id: orInteger(PlayerId), currency: CurrencyName }),
  session_id: orNothing(WalletToken),
});

const BY_PROBLEM: Partial<Record<ProblemCode, string>> = {
  unauthenticated: '403',
  self_excluded: '110',
  stake_out_of_range: '601',
  idempotency_conflict: '610',
  internal_error: '500',
  rate_limited: '503',
  unavailable: '503',
};

const BY_FIELD: Partial<Record<string, string>> = { brand: '404', game: '405', currency: '154', expiresAt: '603' };

const surroundingsOf = ({ game, locale, urls }: z.infer<typeof DemoLaunch>) => ({
  game,
  language: locale,
  returnUrl: urls?.return_url,
  depositUrl: urls?.deposit_url,
});

/** The routes that a SOFTSWISS-style operator calls. Fields that Croupier has no use for are ignored, and kept nowhere. */
@Injectable()
export class SoftswissApi implements ProviderApi {
  readonly operatorField = 'casino_id';

  readonly routes: ProviderApi['routes'] = {
    [`${BASE}/launcher/real`]: (call) => this.#launch(call),
    [`${BASE}/launcher/demo`]: (call) => this.#demo(call),
    [`${BASE}/bet/levels`]: (call) => this.freeSpins.levels(call),
    [`${BASE}/freespins/issue`]: (call) => this.freeSpins.issue(call),
    [`${BASE}/freespins/cancel`]: (call) => this.freeSpins.cancel(call),
  };

  constructor(
    private readonly launches: LaunchesService,
    private readonly freeSpins: SoftswissFreeSpins,
  ) {}

  errorAnswer({ code, field = '', detail }: Problem, given?: string): ErrorAnswer {
    const apiCode = given ?? BY_PROBLEM[code] ?? BY_FIELD[field] ?? '400';
    const isPassing = apiCode.startsWith('5');
    const usual = isPassing ? 500 : apiCode === '403' ? 403 : 400;
    const meta = { api_code: apiCode, api_message: detail };
    return {
      // Each 500 is logged, which a flood must not be.
      status: code === 'rate_limited' ? PROBLEMS[code][0] : usual,
      body: { code: isPassing ? 'internal' : 'invalid_argument', msg: detail, meta },
    };
  }

  async #launch({ brand, body, site }: OperatorCall) {
    const { account, session_id: walletToken, ...rest } = parseField(RealLaunch, body);
    const request = { ...surroundingsOf(rest), playerId: account.id, currency: account.currency, walletToken };
    return { launch_url: (await this.launches.real(brand.id, request, site)).url };
  }

  async #demo({ brand, body, site }: OperatorCall) {
    return { launch_url: (await this.launches.demo(brand.id, surroundingsOf(parseField(DemoLaunch, body)), site)).url };
  }
}
