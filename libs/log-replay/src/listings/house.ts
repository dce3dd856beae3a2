/** The terms that the house offered, and the builds that it ran. */
import type { HouseReport } from '@croupier/audit';
import type { Listing } from './listing.js';

export function houseListings({ terms, builds }: HouseReport): Listing[] {
  const listings: Listing[] = [
    {
      title: 'Changes of terms',
      count: terms.changeCount,
      header: ['time', 'of', 'old', 'new'],
      rows: terms.changes.map(({ time, name, shard, old, new: value }) => [
        time,
        on(shard, name),
        told(old, value),
        told(value, old),
      ]),
    },
    {
      title: 'Terms that were not announced',
      header: ['from', 'to', 'of', 'staked on', 'rounds'],
      rows: terms.assumed.map((each) => [each.first, each.last, each.name, told(each.terms), String(each.rounds)]),
    },
    {
      title: 'Rounds on terms that had just been replaced',
      count: terms.overlapCount,
      header: ['time', 'round', 'player', 'of', 'staked on'],
      rows: terms.overlaps.map((round) => [round.time, round.roundId, round.playerId, round.name, told(round.terms)]),
    },
    {
      title: 'Builds',
      header: ['first start', 'service', 'build', 'starts'],
      rows: builds.map(({ firstStart, service, shard, build, starts }) => [
        firstStart,
        on(shard, service),
        build,
        String(starts),
      ]),
    },
  ];
  return listings.filter(({ rows }) => rows.length > 0);
}

const on = (shard: number | undefined, name: string) => (shard === undefined ? name : `${name} on shard ${shard}`);

/** A value's fields, without those that `other` has too. */
function told(value: unknown, other?: unknown): string {
  if (value === null) return 'none';
  const same = new Set(fieldsOf(other));
  const different = fieldsOf(value).filter((field) => !same.has(field));
  return different.join(', ') || '-';
}

function fieldsOf(value: unknown, path: string[] = []): string[] {
  if (typeof value === 'object' && value !== null && !Array.isArray(value))
    return Object.entries(value).flatMap(([name, inner]) => fieldsOf(inner, [...path, name]));
  return [`${path.join('.')} ${typeof value === 'string' ? value : JSON.stringify(value)}`.trim()];
}
