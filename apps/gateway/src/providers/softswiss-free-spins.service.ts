import { walletDecimals } from '@croupier/brand-wallet';
import { readCurrency } from '@croupier/catalogue';
import { Grant, IdempotencyKey, Instant, parseField, PlayerId, type StoredBrand } from '@croupier/contracts';
import { type Currency, formatAmount, shortestForm } from '@croupier/money';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { FreeRoundsService, issueId } from '../free-rounds/free-rounds.service.js';
import { type BetLevel, betLevels, isWithin } from './bet-levels.js';
import { Offers } from './offers.service.js';
import { CodedRefusal, CurrencyName, GameCode, type OperatorCall, orInteger, orNothing } from './provider-api.js';

/** The protocol says a month. The day over the longest one is for an operator whose clock is ahead. */
const MAX_LIFE_DAYS = 32;
const DAY_MS = 86_400_000;
const MAX_NAMES = 200;

const Games = z.array(GameCode).max(MAX_NAMES);
const LevelFilter = z.object({ games: orNothing(Games), currencies: orNothing(z.array(CurrencyName).max(MAX_NAMES)) });
const Cancel = z.object({ issue_id: orInteger(IdempotencyKey) });
const Issue = Cancel.extend({
  account: z.object({ id: orInteger(PlayerId), currency: CurrencyName }),
  games: orNothing(Games),
  freespins_quantity: Grant.shape.rounds,
  bet_level: z.int(),
  valid_until: z.unknown().optional(),
});

const amountOf = ({ units }: BetLevel, { decimals }: Currency) => shortestForm(formatAmount(units, decimals));
const passes = (filter: string[] | undefined, name: string) => !filter?.length || filter.includes(name);

@Injectable()
export class SoftswissFreeSpins {
  constructor(
    private readonly offers: Offers,
    private readonly freeRounds: FreeRoundsService,
  ) {}

  /** Games with the same levels share an entry. A filter's unknown names are ignored. */
  levels({ brand, wallet, body }: OperatorCall) {
    const filter = parseField(LevelFilter, body);
    const entries = new Map<string, { games: string[]; currencies: object[] }>();
    const offered = this.offers.currenciesOf(brand);
    for (const { id, freeRounds, limits } of this.offers.gamesOf(brand)) {
      if (!freeRounds || !passes(filter.games, id)) continue;
      const currencies = limits
        .filter(({ currency }) => passes(filter.currencies, currency))
        .map((limit) => {
          const currency = readCurrency(offered, limit.currency);
          const bet_levels = betLevels(currency, walletDecimals(wallet, currency.code))
            .filter((level) => isWithin(limit, level))
            .map((level) => ({ bet_level: level.level, amount: amountOf(level, currency) }));
          return { currency: currency.code, bet_levels };
        });
      const key = JSON.stringify(currencies);
      entries.set(key, { games: [...(entries.get(key)?.games ?? []), id], currencies });
    }
    return { bet_levels: [...entries.values()] };
  }

  async issue({ brand, wallet, caller, body }: OperatorCall) {
    const { issue_id, account, games = [], freespins_quantity: rounds, ...terms } = parseField(Issue, body);
    if (games.length === 0) throw new CodedRefusal('602', 'games: must name a game');
    const expiresAt = Instant.safeParse(terms.valid_until).data;
    if (expiresAt === undefined || Date.parse(expiresAt) > clock.nowMs() + MAX_LIFE_DAYS * DAY_MS)
      throw new CodedRefusal('603', 'valid_until: must be a time such as 2026-01-31T00:00:00Z, within a month');
    const currency = readCurrency(this.offers.currenciesOf(brand), account.currency);
    const level = betLevels(currency, walletDecimals(wallet, currency.code))[terms.bet_level - 1];
    if (!level) throw new CodedRefusal('601', `bet_level: ${currency.code} has no such level`);

    const earlier = await this.freeRounds.find(caller, issueId(brand.id, issue_id));
    if (earlier?.status === 'cancelled') throw new CodedRefusal('605', 'issue_id: it has been cancelled');
    if (!earlier) this.#checkGames(brand, games);
    const request = { games, rounds, amount: amountOf(level, currency), currency: currency.code, expiresAt };
    await this.freeRounds.issue(caller, account.id, issue_id, request);
    return {};
  }

  /** An issue that is not known yet may still arrive, so its cancellation is not reported as done. */
  async cancel({ brand, caller, body }: OperatorCall) {
    const id = issueId(brand.id, parseField(Cancel, body).issue_id);
    if (!(await this.freeRounds.find(caller, id))) throw new CodedRefusal('610', 'issue_id: there is no such issue');
    const { status } = await this.freeRounds.cancel(caller, id, { forfeits: true });
    if (status === 'expired') throw new CodedRefusal('611', 'issue_id: it has expired');
    if (status === 'played') throw new CodedRefusal('620', 'issue_id: it has been played out');
    return {};
  }

  #checkGames(brand: StoredBrand, games: string[]): void {
    const listings = this.offers.gamesOf(brand);
    for (const [i, game] of games.entries()) {
      const listing = listings.find(({ id }) => id === game);
      if (!listing) throw new CodedRefusal('405', `games.${i}: is not one of the brand's games`);
      if (!listing.freeRounds) throw new CodedRefusal('608', `games.${i}: ${game} has no free rounds`);
    }
  }
}
