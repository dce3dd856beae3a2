import type { Terms } from '@croupier/contracts';
import { currentGames, type Game, type GameSettings, settingsOf } from '@croupier/games';
import type { Currencies } from '@croupier/money';
import { Settings, UsageError } from '@croupier/platform';
import { Injectable } from '@nestjs/common';

/** What the operator has chosen for new bets. Each round records its share of this. */
@Injectable()
export class HouseRules {
  readonly currencies: Currencies;
  readonly scheme: Terms['scheme'];
  readonly #edges: string | Partial<Record<string, string>>;

  constructor(settings: Settings) {
    this.currencies = settings.get('CROUPIER_CURRENCIES');
    this.scheme = settings.get('CROUPIER_SCHEME');
    this.#edges = settings.get('CROUPIER_HOUSE_EDGE');
    const byFormula = [...currentGames.values()].filter((game) => game.settings.houseEdge).map(({ id }) => id);
    const stray =
      typeof this.#edges === 'string' ? undefined : Object.keys(this.#edges).find((id) => !byFormula.includes(id));
    if (stray !== undefined) {
      throw new UsageError(`CROUPIER_HOUSE_EDGE.${stray}: only ${byFormula.join(', ')} take a house edge`);
    }
  }

  settingsOf(game: Game): GameSettings {
    return settingsOf(game, typeof this.#edges === 'string' ? this.#edges : this.#edges[game.id]);
  }
}
