import type { PublicClient } from '@croupier/client';
import type { GameListing } from '@croupier/contracts';
import { anyone } from './connection.js';

const FRESH_MS = 10_000;

let source = anyone;
let last: { listings: Promise<GameListing[]>; askedAt: number } | undefined;

/** A brand has games and limits of its own, which its player's token names. */
export function listThrough(client: PublicClient): void {
  if (client !== source) [source, last] = [client, undefined];
}

/** Kept only briefly, since the operator can suspend a game or change its limits at any time. */
export function loadListings(): Promise<GameListing[]> {
  return last && performance.now() - last.askedAt <= FRESH_MS ? last.listings : reloadListings();
}

export function reloadListings(): Promise<GameListing[]> {
  last = { listings: source.games(), askedAt: performance.now() };
  last.listings.catch(() => (last = undefined));
  return last.listings;
}
