import { fieldProblem, type Grant, type MessageOf, type Problem } from '@croupier/contracts';
import { exclusion } from '@croupier/controls';
import { answer, type Outgoing, refuse } from '@croupier/messaging';
import type { Currencies } from '@croupier/money';
import { dequal } from 'dequal/lite';
import { currencyOf, KEY_REUSED, unknownCurrency } from '../ledger/refusals.js';
import type { Wallets } from '../ledger/wallets.js';
import { showGrant } from './grants.js';

/** Each batch that names a player of a brand reads them all. */
const MAX_GRANTS_AT_ONCE = 100;

export function grantFreeRounds(
  wallets: Wallets,
  { playerId, grant: terms, walletToken, replyTo }: MessageOf<'grant-free-rounds.v1'>,
  currencies: Currencies,
): Outgoing[] {
  const { grants, events } = wallets;
  const isNew = !grants.get(terms.freeRoundsId);
  if (isNew) {
    const problem = barrierToGrant(wallets, playerId, terms, currencies);
    if (problem) return refuse(replyTo, problem);
    wallets.record(playerId, { type: 'croupier.free-rounds.granted.v1', data: terms });
  }
  const grant = grants.get(terms.freeRoundsId);
  if (grant?.playerId !== playerId || !dequal(meaningOf(grant.terms), meaningOf(terms)))
    return refuse(replyTo, KEY_REUSED);
  if (isNew && walletToken !== undefined) grants.put({ ...grant, walletToken });
  return answer(replyTo, showGrant(grant, events.now));
}

function barrierToGrant(wallets: Wallets, playerId: string, terms: Grant, currencies: Currencies): Problem | undefined {
  if (!currencyOf(currencies, terms)) return unknownCurrency(terms.currency);
  if (terms.expiresAt <= wallets.events.now) return fieldProblem('expiresAt', 'must be in the future');
  if (wallets.grants.of(playerId).length >= MAX_GRANTS_AT_ONCE)
    return fieldProblem('id', `the player has ${MAX_GRANTS_AT_ONCE} grants to play already`);
  return exclusion(wallets, playerId);
}

/** Not the operator's key, which may be rotated between two tries. */
function meaningOf({ games, rounds, amount, currency, expiresAt }: Grant) {
  return [games, rounds, amount, currency, expiresAt];
}
