/** What the house's controls mean for one game. The gateway lists this, and the wallet enforces it. */
import { type Currency, narrowed, unitsOf } from '@croupier/money';
import { brandControl, CONTROLS, type ControlValue, type GameLimits } from './events/controls.js';
import { NO_RULES, type Profile, type ProfileRules } from './events/profile.js';
import type { Terms } from './events/wallet.js';

/** Gives the house's controls by name. */
export type HouseControls = (name: string) => ControlValue;

/** What holds for a brand's players: the stricter of the deployment's control and the brand's, and the brand's own profile. */
export function controlsOfBrand(house: HouseControls, brand: string): HouseControls {
  return (name) => {
    const own = house(brandControl(brand, name));
    return name === CONTROLS.profile ? own : stricterOf(house(name), own);
  };
}

export function stricterOf(one: ControlValue, other: ControlValue): ControlValue {
  if (one === null || other === null) return one ?? other;
  if (typeof one === 'number' && typeof other === 'number') return Math.max(one, other);
  if (!isGameLimits(one) || !isGameLimits(other)) return one || other;
  const inOrder = (field: keyof GameLimits) =>
    [one[field], other[field]].filter((amount) => amount !== null).sort((a, b) => Number(unitsOf(a) - unitsOf(b)));
  const least = (field: keyof GameLimits) => inOrder(field)[0] ?? null;
  return { minStake: inOrder('minStake').at(-1) ?? null, maxStake: least('maxStake'), maxPayout: least('maxPayout') };
}

const isGameLimits = (value: ControlValue): value is GameLimits =>
  value !== null && typeof value === 'object' && 'maxPayout' in value;

/** All that the controls need to know of a game. `scheme` is what it is played on without a profile. */
export interface GameTraits extends Pick<Terms, 'game' | 'scheme'> {
  readonly isSlot?: boolean;
  readonly shared?: true;
}

export interface HouseRules extends Omit<ProfileRules, 'scheme' | 'excludedGames' | 'slots'> {
  readonly scheme: Terms['scheme'];
  readonly isExcluded: boolean;
}

export function profileIn(value: ControlValue): Profile | undefined {
  return value !== null && typeof value === 'object' && 'rules' in value ? value : undefined;
}

export function houseRulesFor(control: HouseControls, { game, scheme, isSlot, shared }: GameTraits): HouseRules {
  const { excludedGames, slots, ...general } = profileIn(control(CONTROLS.profile))?.rules ?? NO_RULES;
  const rules = isSlot ? { ...general, ...slots } : general;
  return {
    ...rules,
    minRoundMs: Math.max(rules.minRoundMs, Number(control(CONTROLS.minRoundMs))),
    // A table's point is read from a whole word and never scaled to a range, so no scheme could change it.
    scheme: shared ? 'standard' : (rules.scheme ?? scheme),
    isExcluded: excludedGames.includes(game),
  };
}

/** Whether any game's stake limits depend on the rates. */
export function hasTopStake(control: HouseControls): boolean {
  const rules = profileIn(control(CONTROLS.profile))?.rules;
  return Boolean(rules?.topStake ?? rules?.slots.topStake);
}

/** A currency under the game's own limits. */
export function limitsFor(control: HouseControls, game: string, currency: Currency): Currency {
  const own = control(CONTROLS.gameLimits(game, currency.code));
  return isGameLimits(own) ? narrowed(currency, own) : currency;
}
