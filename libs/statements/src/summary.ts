import type { Round, RoundSummary, Terms } from '@croupier/contracts';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import canonicalize from 'canonicalize';
import { LRUCache } from 'lru-cache';

/** By their JSON. Every signed bet needs one, and they seldom change. */
const hashes = new LRUCache<string, string>({
  max: 100,
  memoMethod: (json) => bytesToHex(sha256(utf8ToBytes(canonicalize(JSON.parse(json)) ?? ''))),
});

/** The SHA-256 of a game's settings as RFC 8785 writes them. */
export function settingsHash(settings: Terms['settings']): string {
  return hashes.memo(JSON.stringify(settings));
}

export function summaryOf(round: Round): RoundSummary {
  const { id, status, serverSeedHash, clientSeed, nonce, game, params, amount, currency, rules, scheme } = round;
  const { maxPayout, moves, payout, balance, freeRoundsId } = round;
  const terms = { game, params, amount, currency, rules, scheme, settings: settingsHash(round.settings), maxPayout };
  const state = payout === null ? round.state : null;
  const funding = freeRoundsId === undefined ? {} : { freeRoundsId };
  return { id, status, serverSeedHash, clientSeed, nonce, ...terms, moves, state, payout, balance, ...funding };
}
