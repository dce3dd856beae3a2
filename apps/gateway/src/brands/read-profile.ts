import type { Catalogue } from '@croupier/catalogue';
import { type BrandRequest, NO_RULES, type Profile, type ProfileRules } from '@croupier/contracts';
import { shortestForm } from '@croupier/money';
import { MARKETS } from './markets.js';

export function readProfile(sent: NonNullable<BrandRequest['profile']>, catalogue: Catalogue): Profile {
  if (typeof sent === 'string') return { market: sent, rules: MARKETS[sent] };
  const rules = inShortestForm({ ...NO_RULES, ...sent });
  rules.excludedGames.forEach((game, i) => catalogue.readGame(game, `profile.excludedGames.${i}`));
  return { market: null, rules: { ...rules, slots: inShortestForm(rules.slots) } };
}

/** A repeat is compared by meaning, so "5.00" must be stored as "5" is. */
function inShortestForm<Rules extends ProfileRules['slots']>(rules: Rules): Rules {
  const { topStake } = rules;
  return topStake ? { ...rules, topStake: { ...topStake, amount: shortestForm(topStake.amount) } } : rules;
}
