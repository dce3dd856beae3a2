/** Follows a player's grants of free rounds, each of which may be spent only as it was given. */
import type { BetAccepted, WalletEvent } from '@croupier/contracts';
import { differences } from '../differences.js';
import type { Finding } from '../findings.js';
import type { OpenGrant, PlayerState } from './state.js';

/** For an event that names a grant. */
export function followGrant(player: PlayerState, { type, data }: WalletEvent): Finding | undefined {
  if (!('freeRoundsId' in data) || data.freeRoundsId === undefined) return undefined;
  const [id, grants] = [data.freeRoundsId, (player.grants ??= {})];
  const grant = grants[id];
  let fault: string | undefined;
  if (type === 'croupier.free-rounds.granted.v1') {
    grants[id] ??= { games: data.games, amount: data.amount, currency: data.currency, left: data.rounds };
  } else if (type === 'croupier.round.settled.v1') {
    if (grant && data.outcome === 'void') grant.left++;
  } else if (type === 'croupier.bet.accepted.v1' || type === 'croupier.free-rounds.ended.v1') {
    if (!grant) fault = player.partial ? undefined : 'was never made to this player, or has ended';
    else if (type === 'croupier.bet.accepted.v1') fault = spend(grant, data);
    else if (data.unused !== grant.left) fault = `ends with ${data.unused} rounds unused, but had ${grant.left} left`;
    if (type === 'croupier.free-rounds.ended.v1') delete grants[id];
  }
  return fault === undefined ? undefined : { code: 'free_rounds_broken', message: `the grant ${id} ${fault}` };
}

function spend(grant: OpenGrant, bet: BetAccepted['data']) {
  if (grant.left === 0) return 'has no round left';
  grant.left--;
  if (!grant.games.includes(bet.game)) return `is not for ${bet.game}`;
  const different = differences(bet, { amount: grant.amount, currency: grant.currency });
  return different && `is for another stake: ${different}`;
}
