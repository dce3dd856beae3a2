import { Catalogue } from '@croupier/catalogue';
import {
  brandOf,
  type DemoLaunchRequest,
  guestKey,
  type Launch,
  type LaunchedSession,
  type LaunchRequest,
  playerWithKey,
} from '@croupier/contracts';
import { PLAY_CURRENCY } from '@croupier/money';
import { Injectable } from '@nestjs/common';
import { randomBytes } from 'node:crypto';
import type { Caller } from '../auth/caller.js';
import { SessionsService } from '../auth/sessions.service.js';
import { Tokens } from '../auth/tokens.service.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { lookOf } from '../brands/brands.service.js';
import { House } from '../house/house.service.js';
import { PublicUrl, type Site } from '../http/public-url.service.js';
import { RoundsService } from '../rounds/rounds.service.js';
import { WalletService } from '../wallet/wallet.service.js';
import { badCode, LaunchCodes, type Ticket } from './launch-codes.service.js';

const MINUTE_MS = 60_000;
/** A page opens a game's URL at once. A round's link may be passed to a colleague first. */
const CODE_LIFE_MS = { real: 5 * MINUTE_MS, demo: 5 * MINUTE_MS, round: 60 * MINUTE_MS };
const ROUND_TOKEN_SECONDS = 3_600;
const GUEST_ID_BYTES = 12;
const PLAY_MONEY = { amount: '1000', currency: PLAY_CURRENCY };

/** A URL ends up in histories and logs, so it holds a code that is soon worthless, and the page trades that for a token. */
@Injectable()
export class LaunchesService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly catalogue: Catalogue,
    private readonly house: House,
    private readonly codes: LaunchCodes,
    private readonly publicUrl: PublicUrl,
    private readonly sessions: SessionsService,
    private readonly tokens: Tokens,
    private readonly rounds: RoundsService,
    private readonly wallet: WalletService,
  ) {}

  async real(brand: string, request: LaunchRequest, site: Site): Promise<Launch> {
    this.catalogue.readGame(request.game, 'game', await this.house.brand(brand, 'brand'));
    const playerId = await this.sessions.read(brand, request);
    const { issuedAtMs } = await this.tokens.standingOf(playerId);
    return this.#launch({ ...request, mode: 'real', playerId, issuedAtMs }, site);
  }

  /** The guest is neither placed nor funded until the code is spent. */
  async demo(brand: string, request: DemoLaunchRequest, site: Site): Promise<Launch> {
    this.catalogue.readGame(request.game, 'game', await this.house.brand(brand, 'brand'));
    const playerId = guestKey({ brand, playerId: `guest-${randomBytes(GUEST_ID_BYTES).toString('hex')}` });
    return this.#launch({ ...request, mode: 'demo', playerId, currency: PLAY_CURRENCY, issuedAtMs: 0 }, site);
  }

  async round(caller: Caller, roundId: string, site: Site): Promise<Launch> {
    const { subject: playerId, data } = (await this.rounds.stakeOf(caller, roundId)).stake.accepted;
    const { issuedAtMs } = await this.tokens.standingOf(playerId);
    return this.#launch(
      { mode: 'round', playerId, game: data.game, currency: data.currency, roundId, issuedAtMs },
      site,
    );
  }

  /** The code is spent last, so that it is still good after any failure before that. */
  async redeem(code: string): Promise<LaunchedSession> {
    const { id, expiresAt, playerId, issuedAtMs, walletToken, ...shown } = this.codes.open(code);
    const brand = await this.house.find(brandOf(playerId));
    if (!brand) throw badCode('is not valid');
    const standing = await this.tokens.standingOf(playerId);
    if (standing.issuedAtMs > issuedAtMs) throw badCode('has been revoked');
    if (shown.mode === 'demo') await this.wallet.transfer('deposit', playerId, 'play money', PLAY_MONEY);
    const isUnspent = await this.backEnd.of(standing.shard).query('wallet', 'spendCode', { id, expiresAt });
    if (!isUnspent) throw badCode('has been used');
    const maxSeconds = shown.mode === 'round' ? ROUND_TOKEN_SECONDS : undefined;
    const session = this.tokens.sign(playerId, standing, { ...shown, walletToken }, maxSeconds);
    return { ...session, ...shown, brand: lookOf(brand), playerId: playerWithKey(playerId).playerId };
  }

  /** A browser sends a fragment to no server. */
  #launch(ticket: Ticket, site: Site): Launch {
    const { code, expiresAt } = this.codes.make(ticket, CODE_LIFE_MS[ticket.mode]);
    return { url: `${this.publicUrl.of(site)}/play/${brandOf(ticket.playerId)}#${code}`, expiresAt };
  }
}
