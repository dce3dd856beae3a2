import type Fraction from 'fraction.js';
import type { Game, GameData, GameSettings } from '../game.js';

type Described = 'id' | 'version' | 'summary' | 'paytables' | 'params' | 'dealer' | 'onlyPrize' | 'spread';

interface OneStepRules<Params, Draw> extends Pick<Game<Params, Draw>, Described> {
  readonly settings?: GameSettings;
  pays(params: Params, draw: Draw, settings: GameSettings): Fraction;
}

/** A game that its draw decides. Its whole state is the multiplier. */
export function oneStep<Params, Draw>(rules: OneStepRules<Params, Draw>): Game<Params, Draw, Fraction, never> {
  return {
    ...rules,
    settings: rules.settings ?? {},
    start: (params, draw, settings) => rules.pays(params, draw, settings),
    offers: () => [],
    act: (multiplier) => multiplier,
    value: (multiplier) => multiplier,
    view: (): GameData => ({}),
    idle: () => 'refund',
  };
}
