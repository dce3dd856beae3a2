import type { Finding, ReplayReport } from '@croupier/audit';
import { columns, inert } from '@croupier/terminal';
import { houseListings } from './listings/house.js';
import type { Listing } from './listings/listing.js';
import { shardListings } from './listings/shards.js';
import { tableListings } from './listings/tables.js';
import { biasRowsOf, factsOf } from './rows.js';
import { groundsOf, verdictOf } from './verdict.js';

/** A terminal has less room than a page or JSON. */
const MAX_ROWS = 200;

/** Each gives its lines, or none. */
const SECTIONS: ((report: ReplayReport) => string[])[] = [
  (report) => [verdictOf(report), ...groundsOf(report).map((ground) => `- ${ground}`)],
  findingsSection,
  biasSection,
  returnsSection,
  (report) =>
    [...shardListings(report), ...tableListings(report), ...houseListings(report)].flatMap(listingLines).slice(1),
  (report) => columns(factsOf(report)),
  // The opening may have scrolled out of sight.
  (report) => [verdictOf(report)],
];

export function describeReport(report: ReplayReport): string {
  return SECTIONS.map((section) => section(report).map(inert).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

function findingsSection({ findings, findingCount }: ReplayReport): string[] {
  const more = findingCount - findings.length;
  return [...findings.flatMap(describeFinding), ...(more > 0 ? [`… and ${more} more`] : [])];
}

function describeFinding({ code, message, roundId, playerId, at }: Finding): string[] {
  const about = [at, roundId && `round ${roundId}`, playerId && `player ${JSON.stringify(playerId)}`].filter(Boolean);
  return [[code, ...about].join('  '), `  ${message}`];
}

function listingLines({ title, header, rows, count = rows.length }: Listing): string[] {
  const shown = rows.slice(0, MAX_ROWS);
  const more = count > shown.length ? [`… and ${count - shown.length} more: see --json or --html`] : [];
  return ['', title, ...columns(header ? [header, ...shown] : shown), ...more];
}

function biasSection(report: ReplayReport): string[] {
  const header = ['test for bias', 'result', 'trials', 'awaiting reveal', 'untested', 'evidence', 'false alarms'];
  return columns([header, ...biasRowsOf(report)], 'right');
}

function returnsSection({ returns }: ReplayReport): string[] {
  const rows = returns.map(({ game, rounds, actual, exact, low, high }) => [
    game,
    `${rounds}`,
    actual,
    exact,
    low ?? '',
    high,
  ]);
  return rows.length > 0
    ? columns([['game', 'rounds', 'return', 'exact', 'chance: from', 'to'], ...rows], 'right')
    : [];
}
