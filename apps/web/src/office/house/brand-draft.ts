/** A brand as its form holds it, and the request that the difference between two of those comes to. */
import type { Brand, BrandRequest, Market, WalletProtocol } from '@croupier/contracts';
import { MAX_DECIMALS } from '@croupier/money';
import { msg } from '../../language/messages.js';
import { readCount } from '../kit/inputs.js';
import { nameOfGame } from '../names.js';
import { MARKETS } from './describe-change.js';

export interface Draft {
  id: string;
  name: string;
  /** None is all. */
  currencies: string[];
  games: string[];
  origins: string;
  /** `own` stands for rules that were written out, which the form keeps but cannot edit. */
  profile: Market | '' | 'own';
  logo: string;
  accent: string;
  background: string;
  protocol: WalletProtocol | '';
  url: string;
  operatorId: string;
  /** Empty also for a wallet that has them by currency, which the form keeps but cannot edit. */
  decimals: string;
  publicKey: string;
  /** The shared secret, or our private key. The server never gives it back. */
  secret: string;
}

export function draftOf({ id = '', name = '', profile, theme, wallet, ...lists }: Partial<Brand> = {}): Draft {
  return {
    id,
    name,
    currencies: lists.currencies ?? [],
    games: lists.games ?? [],
    origins: lists.origins?.join(' ') ?? '',
    profile: typeof profile === 'string' ? profile : profile ? 'own' : '',
    logo: theme?.logo ?? '',
    accent: theme?.accent ?? '',
    background: theme?.background ?? '',
    protocol: wallet?.protocol ?? '',
    url: wallet?.url ?? '',
    operatorId: wallet?.operatorId ?? '',
    decimals: typeof wallet?.decimals === 'number' ? String(wallet.decimals) : '',
    publicKey: wallet?.publicKey ?? '',
    secret: '',
  };
}

export function nameOfWallet(protocol: Draft['protocol']): string {
  if (protocol === '') return msg("Croupier's ledger");
  return msg('Its own, by {protocol}', { protocol: { softswiss: 'SOFTSWISS', hub88: 'Hub88' }[protocol] });
}

export function nameOfProfile(profile: Brand['profile'] | Draft['profile']): string {
  if (!profile) return msg('profile|None');
  return typeof profile === 'string' && profile !== 'own' ? MARKETS[profile] : msg('Rules of its own');
}

const given = (text: string) => text.trim() || undefined;

/** Only what differs is sent, so that a colleague's change to another field stands. */
export function changesOf(start: Draft, draft: Draft, brand?: Brand): { request: BrandRequest; effects: string[] } {
  const request: BrandRequest = {};
  const effects: string[] = [];
  const differs = (...fields: (keyof Draft)[]) => fields.some((field) => String(start[field]) !== String(draft[field]));
  const change = (fields: BrandRequest, effect: string) => {
    Object.assign(request, fields);
    effects.push(effect);
  };
  const { currencies, games, profile, protocol } = draft;

  if (differs('name'))
    change({ name: draft.name.trim() }, msg('Its name will be {name}.', { name: draft.name.trim() }));
  if (differs('currencies')) {
    if (currencies.length === 0) change({ currencies: null }, msg('It will take bets in every currency.'));
    else change({ currencies }, msg('It will take bets only in {list}.', { list: currencies.join(', ') }));
  }
  if (differs('games')) {
    if (games.length === 0) change({ games: null }, msg('It will offer every game.'));
    else change({ games }, msg('It will take bets only on {list}.', { list: games.map(nameOfGame).join(', ') }));
  }
  if (differs('origins')) {
    const origins = draft.origins.split(/[\s,]+/).filter(Boolean);
    if (origins.length === 0) change({ origins }, msg('No page will be able to hold its games in a frame.'));
    else
      change({ origins }, msg('Only {list} will be able to hold its games in a frame.', { list: origins.join(', ') }));
  }
  if (differs('profile') && profile !== 'own') {
    if (profile === '') change({ profile: null }, msg("No market's rules will apply."));
    else change({ profile }, msg('The rules of {market} will apply to its bets.', { market: MARKETS[profile] }));
  }
  if (differs('logo', 'accent', 'background')) {
    const theme = { logo: given(draft.logo), accent: given(draft.accent), background: given(draft.background) };
    change({ theme }, msg('Its games will have the logo and colours that you gave.'));
  }
  if (protocol !== '' && differs('protocol', 'url', 'operatorId', 'decimals', 'publicKey', 'secret')) {
    const keys =
      protocol === 'hub88'
        ? { publicKey: given(draft.publicKey), privateKey: given(draft.secret) }
        : { secret: given(draft.secret) };
    const url = draft.url.trim();
    const typed =
      given(draft.decimals) === undefined ? undefined : readCount(draft.decimals, msg('Decimals'), 0, MAX_DECIMALS);
    const decimals = differs('decimals') ? typed : brand?.wallet?.decimals;
    change(
      { wallet: { ...brand?.wallet, protocol, url, decimals, operatorId: given(draft.operatorId), ...keys } },
      msg("Its players' stakes and wins will go to the wallet at {url}, with the settings that you gave.", { url }),
    );
  }
  return { request, effects };
}
