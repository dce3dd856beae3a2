/** A change of a control, as a sentence. */
import {
  type ChangeRecord,
  CONTROLS,
  type ControlValue,
  FOR_EVER,
  GameLimits,
  LimitKind,
  LimitPeriod,
  type Market,
  profileIn,
  scopeOf,
} from '@croupier/contracts';
import { msg } from '../../language/messages.js';
import { moment, money } from '../../ui/format.js';
import { nameOfGame } from '../names.js';

export const BOUNDS = [
  ['minStake', msg('Least stake')],
  ['maxStake', msg('Greatest stake')],
  ['maxPayout', msg('Win cap')],
] as const;

export const MARKETS: Record<Market, string> = {
  uk: msg('Great Britain'),
  de: msg('Germany'),
  ontario: msg('Ontario'),
};

export function describeBounds(limits?: GameLimits): string {
  const set = BOUNDS.flatMap(([bound, label]) =>
    limits?.[bound] ? `${label.toLowerCase()} ${money(limits[bound])}` : [],
  );
  return set.join(', ') || msg("the currency's own");
}

type Change = Pick<ChangeRecord, 'control' | 'old' | 'new' | 'playerId' | 'changedAt' | 'effectiveAt'>;

export function describeChange(change: Change): string {
  const sentence = sentenceOf(change);
  if (change.effectiveAt <= change.changedAt) return sentence;
  return `${sentence} ${msg('It takes effect on {time}.', { time: moment(change.effectiveAt) })}`;
}

function sentenceOf({ control: name, old, new: value, playerId }: Change): string {
  const { control } = scopeOf(name);
  switch (control) {
    case CONTROLS.suspended:
      if (playerId !== null) return value ? msg('Suspended the player.') : msg('Let the player bet again.');
      return value ? msg('Stopped bets on every game.') : msg('Took bets again.');
    case CONTROLS.excludedUntil:
      return value === FOR_EVER || typeof value !== 'string'
        ? msg('Excluded the player for ever.')
        : msg('Excluded the player until {time}.', { time: moment(value) });
    case CONTROLS.tokensRevokedAt:
      return msg("Ended the player's sessions.");
    case CONTROLS.minRoundMs:
      return msg('Changed the least time between rounds from {old, number} ms to {value, number} ms.', {
        old: Number(old),
        value: Number(value),
      });
    case CONTROLS.profile:
      return describeProfile(value);
  }

  const [family, ...parts] = control.split('/');
  const sentence =
    family === 'games' ? describeGame(parts, old, value) : family === 'limits' && describeLimit(parts, old, value);
  // A newer server may have a control that this app does not know.
  return sentence || msg('Set {control} to {value}.', { control, value: JSON.stringify(value) });
}

function describeProfile(value: ControlValue): string {
  const profile = profileIn(value);
  if (!profile) return msg('Removed the profile.');
  return profile.market
    ? msg('Applied the profile of {market}.', { market: MARKETS[profile.market] })
    : msg('Applied a profile with rules of its own.');
}

function describeGame([id = '', setting, currency = '']: string[], old: ControlValue, value: ControlValue) {
  const game = nameOfGame(id);
  if (setting === 'suspended')
    return value ? msg('Stopped bets on {game}.', { game }) : msg('Took bets on {game} again.', { game });
  if (setting !== 'limits') return undefined;
  const [before, after] = [old, value].map((limits) => describeBounds(GameLimits.safeParse(limits).data));
  return msg('Set the limits of {game} in {currency} to: {after}. They were: {before}.', {
    game,
    currency,
    before: before ?? '',
    after: after ?? '',
  });
}

function describeLimit([currency = '', ...rest]: string[], old: ControlValue, value: ControlValue) {
  const [kind, period] = [LimitKind.safeParse(rest[0]).data, LimitPeriod.safeParse(rest[1]).data];
  if (!kind || !period) return undefined;
  const amountOf = (amount: ControlValue) => (typeof amount === 'string' ? money(amount, currency) : '');
  const values = {
    limit: msg(
      '{period, select, day {daily} week {weekly} other {monthly}} {kind, select, deposit {deposit} stake {stake} other {loss}} limit',
      { kind, period },
    ),
    currency,
    before: amountOf(old),
    after: amountOf(value),
  };
  if (value === null) return msg('Removed the {limit} in {currency}.', values);
  return old === null
    ? msg('Set a {limit} of {after}.', values)
    : msg('Changed the {limit} from {before} to {after}.', values);
}
