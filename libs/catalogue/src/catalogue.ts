import {
  type BetRequest,
  type BrandSettings,
  fieldProblem,
  type Problem,
  type GameListing,
  type HouseControls,
  houseRulesFor,
  invalidField,
  limitsFor,
  type MessageOf,
  parseField,
  Refusal,
  TableGame,
  type TableSnapshot,
  type Terms,
} from '@croupier/contracts';
import { bytesNeeded, cached, display, isSlot, type OddsTable, paramsParserOf, statedOdds } from '@croupier/games';
import {
  breachOfLimits,
  type Currencies,
  formatAmount,
  formatFraction,
  withPlayCurrency,
  type RateTable,
} from '@croupier/money';
import { spreadFault } from '@croupier/rounds';
import { z } from 'zod';
import { conditionsOf } from './conditions.js';
import { type Gallery, type HouseChoices, type OfferedGame, offersOf } from './offers.js';
import { readCurrency, readMoney } from './read-money.js';
import { termsDigest } from './terms-digest.js';

/** A `breach` refuses a new bet, but not the retry of one that was taken under earlier limits, or before a brand withdrew it. */
type Bet = Pick<MessageOf<'place-bet.v1'>, 'bet' | 'onlyPrize' | 'gameCap' | 'isSlot'> & { breach?: Problem };

/** The part of the catalogue that a brand offers. Play money is offered only where it is named. */
export type Selection = Pick<BrandSettings, 'games' | 'currencies'>;

export const EVERYTHING: Selection = { games: null, currencies: null };

/** The games that the house offers. A method that reads a request throws a `Refusal` if the request is faulty. */
export class Catalogue {
  readonly currencies: Currencies;
  readonly gallery?: Gallery;
  /** The games that are played at a table. */
  readonly tables = TableGame.options;
  readonly #playable: Currencies;
  readonly #scheme: Terms['scheme'];
  readonly #offers: ReadonlyMap<string, OfferedGame>;

  /** Odds that are not in `knownOdds` are calculated when they are first listed. */
  constructor(
    choices: HouseChoices,
    private readonly knownOdds: OddsTable = {},
  ) {
    this.currencies = choices.currencies;
    this.#playable = withPlayCurrency(choices.currencies);
    this.gallery = choices.gallery;
    this.#scheme = choices.scheme;
    this.#offers = new Map(offersOf(choices).map((offer) => [offer.game.id, offer]));
  }

  /** A table is listed with the terms of its latest round, if that is given. */
  list(
    tableRounds: readonly TableSnapshot[] = [],
    control: HouseControls = () => null,
    rates?: RateTable,
    selection = EVERYTHING,
  ): GameListing[] {
    const currencies = this.currenciesOf(selection);
    return this.#gamesOf(selection).map((id) => {
      const offer = this.#offer(id, 'id', selection);
      const round = tableRounds.find(({ game }) => game === id);
      const own = round && { rules: round.rules, settings: round.settings };
      const terms = { ...this.#termsOf(offer), ...own };
      return {
        ...this.#describe(offer),
        ...(round && { ...own, ...statedOdds(round, this.knownOdds) }),
        ...conditionsOf(terms, currencies, control, rates),
        terms: termsDigest(terms, this.currencies, control),
      };
    });
  }

  /** What the wallet must still find true to take a bet that names its terms, or null if those are out of date. */
  agreedTo(digest: string, bet: Bet['bet'], control: HouseControls): MessageOf<'place-bet.v1'>['agreed'] {
    if (digest !== termsDigest(bet, this.currencies, control)) return null;
    const { maxPayout, decimals } = limitsFor(control, bet.game, readCurrency(this.#playable, bet.currency));
    return { scheme: houseRulesFor(control, bet).scheme, maxPayout: formatAmount(maxPayout, decimals) };
  }

  /** The id of a game on offer. `field` is where the request named it. */
  readGame(id: string, field: string, selection = EVERYTHING): string {
    if (!this.#hasGame(id, selection)) throw new Refusal(noneOf(field, this.#gamesOf(selection)));
    return id;
  }

  currenciesOf(selection: Selection): Currencies {
    if (selection.currencies === null) return this.currencies;
    return new Map([...this.#playable].filter(([code]) => this.#hasCurrency(code, selection)));
  }

  /** Checks a bet against its game, and works out what the wallet and seed-service need to know of that game. */
  readBet(request: BetRequest, selection = EVERYTHING): Bet {
    const { game, rules, settings, shared } = this.#offer(request.game, 'game', selection);
    const withdrawn = this.#outside(selection, request);
    if (withdrawn && !this.#playable.has(request.currency)) throw new Refusal(withdrawn);
    const { currency, units, amount } = readMoney(this.#playable, request);
    const params = parseField(paramsParserOf(game), request.params, 'params');
    const misspread = spreadFault(game, params, amount);
    if (misspread) throw new Refusal(misspread);
    const { roundSeed, signed, freeRoundsId } = request;
    if (shared && roundSeed) throw invalidField('roundSeed', `must be left out: ${game.id} uses no client seed`);
    const onlyPrize = game.onlyPrize?.(params, settings);
    return {
      bet: {
        game: game.id,
        params,
        amount,
        currency: currency.code,
        rules,
        scheme: this.#scheme,
        settings,
        exclusive: shared ?? (game.action !== undefined && game.autobet?.(params) === undefined),
        shared,
        entropyBytes: bytesNeeded(game, params),
        roundSeed,
        signed,
        freeRoundsId,
      },
      onlyPrize: onlyPrize && formatFraction(onlyPrize),
      gameCap: game.cap && formatFraction(game.cap),
      isSlot: isSlot(game) || undefined,
      breach: withdrawn ?? breachOfLimits(currency, units, onlyPrize),
    };
  }

  /** `selection` only words the refusal, which must not name the games of other brands. */
  #offer(id: string, field: string, selection: Selection): OfferedGame {
    const offer = this.#offers.get(id);
    if (!offer) throw new Refusal(noneOf(field, this.#gamesOf(selection)));
    return offer;
  }

  #outside(selection: Selection, { game, currency }: BetRequest): Problem | undefined {
    if (!this.#hasGame(game, selection)) return noneOf('game', this.#gamesOf(selection));
    return this.#hasCurrency(currency, selection) ? undefined : noneOf('currency', this.currenciesOf(selection).keys());
  }

  #gamesOf(selection: Selection): string[] {
    return [...this.#offers.keys()].filter((id) => this.#hasGame(id, selection));
  }

  #hasGame(id: string, { games }: Selection): boolean {
    return this.#offers.has(id) && (games?.includes(id) ?? true);
  }

  #hasCurrency(code: string, { currencies }: Selection): boolean {
    return currencies ? currencies.includes(code) && this.#playable.has(code) : this.currencies.has(code);
  }

  #termsOf({ game, rules, settings, shared }: OfferedGame) {
    return { game: game.id, rules, settings, shared, scheme: this.#scheme, isSlot: isSlot(game) };
  }

  readonly #describe = cached(({ game, rules, settings, shared }: OfferedGame) => ({
    id: game.id,
    rules,
    summary: game.summary,
    settings,
    options: z.toJSONSchema(game.params, { io: 'input' }),
    paytables: game.paytablesUnder?.(settings) ?? game.paytables ?? null,
    art: this.gallery?.art.get(game.id),
    ...statedOdds({ game: game.id, rules, settings }, this.knownOdds),
    shared,
    // The house funds only a free round's opening stake.
    freeRounds: game.extraStake === undefined,
    maxMultiplier: game.cap ? display(game.cap) : null,
  }));
}

const noneOf = (field: string, choices: Iterable<string>) =>
  fieldProblem(field, `must be one of ${[...choices].join(', ')}`);

/** A table's chain fixes its rules and edge, whatever the house has chosen since. A bet there is dated by the table's clock. */
export function termsAtTable(
  round: TableSnapshot,
): Pick<Terms, 'rules' | 'settings' | 'scheme'> & { placedAt: string } {
  return { rules: round.rules, settings: round.settings, scheme: 'standard', placedAt: round.now };
}
