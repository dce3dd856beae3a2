/** One page that needs no script and no other file, so it can be mailed, printed and kept. */
import type { Finding, ReplayReport, VoidRound } from '@croupier/audit';
import type { GameReturn } from '@croupier/contracts';
import { houseListings } from '../listings/house.js';
import type { Listing } from '../listings/listing.js';
import { shardListings } from '../listings/shards.js';
import { tableListings } from '../listings/tables.js';
import { biasRowsOf, factsOf } from '../rows.js';
import { groundsOf, verdictOf } from '../verdict.js';
import { drawsChart, percent, returnsChart, spreadOf } from './charts.js';
import { Markup, markup } from './markup.js';

const STYLE = new Markup(`
:root { color-scheme: light dark; --ink: light-dark(#1c2330, #e6e9ef); --soft: light-dark(#596275, #9aa3b5);
  --line: light-dark(#dde1e8, #343b49); --mark: light-dark(#2458b3, #7aa7f5); --band: light-dark(#d9e4f7, #26364f);
  --good: light-dark(#17703f, #5fd08f); --bad: light-dark(#b42323, #ff8a80) }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); max-width: 60rem; margin: 2.5rem auto; padding: 0 1.25rem }
h1 { font-size: 1rem; font-weight: 500; color: var(--soft); margin: 0 } h2 { font-size: 1.2rem; margin: 2.5rem 0 .25rem }
.verdict { font-size: 2rem; font-weight: 700; margin: 0 0 1rem; color: var(--bad) } .verdict.ok { color: var(--good) }
p, li { color: var(--soft) } table { border-collapse: collapse; width: 100%; font-size: .875rem; margin-top: .75rem }
th, td { text-align: left; vertical-align: top; padding: .35rem .75rem .35rem 0; border-top: 1px solid var(--line) }
td, li { overflow-wrap: anywhere } th, .word { white-space: nowrap } small { color: var(--soft); display: block }
.figures :is(th, td):not(:first-child) { text-align: right; font-variant-numeric: tabular-nums }
code, pre { font: .8rem ui-monospace, monospace } pre { white-space: pre-wrap; overflow-wrap: anywhere }
svg { width: 100%; margin-top: .75rem } text { fill: var(--ink); font-size: 13px } .axis { fill: var(--soft); text-anchor: middle }
.grid { stroke: var(--line) } .band { fill: var(--band) } .exact { stroke: var(--ink); stroke-width: 1.5 }
.mark { fill: var(--mark) } .bad { fill: var(--bad) }`);

const header = (names: string[]) => markup`<thead><tr>${names.map((name) => markup`<th>${name}</th>`)}</tr></thead>`;
const plainRow = (cells: string[]) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;

/** A section that can be of any length gives its parts one at a time. */
const SECTIONS: ((report: ReplayReport, voids: Iterable<VoidRound>) => Markup | Iterable<Markup>)[] = [
  verdictSection,
  findingsSection,
  biasSection,
  returnsSection,
  drawsSection,
  (report) => [...shardListings(report), ...tableListings(report), ...houseListings(report)].map(listingSection),
  voidsSection,
  checkpointSection,
];

export function* htmlReport(report: ReplayReport, voids: Iterable<VoidRound>): Generator<string> {
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Croupier audit: ${verdictOf(report)}</title><style>${STYLE}</style></head><body>
<h1>Replay of a Croupier log</h1>`.text;
  for (const section of SECTIONS) {
    const parts = section(report, voids);
    for (const { text } of parts instanceof Markup ? [parts] : parts) yield text;
  }
  yield '</body></html>\n';
}

function verdictSection(report: ReplayReport): Markup {
  return markup`<p class="verdict ${report.ok ? 'ok' : ''}">${verdictOf(report)}</p>
<ul>${groundsOf(report).map((ground) => markup`<li>${ground}</li>`)}</ul>
<table>${factsOf(report).map(([name, value]) => markup`<tr><th>${name}</th><td>${value}</td></tr>`)}</table>`;
}

function findingsSection({ findings, findingCount }: ReplayReport): Markup {
  if (findingCount === 0) return markup`<h2>Findings</h2><p>There are none.</p>`;
  const row = ({ code, message, at, roundId, playerId }: Finding) =>
    markup`<tr><td class="word"><code>${code}</code></td><td>${message}<small>${at}</small></td><td><code>${roundId}</code><small>${playerId}</small></td></tr>\n`;
  return markup`<h2>Findings</h2>${findingCount > findings.length ? markup`<p>The first ${findings.length} of ${findingCount}.</p>` : ''}
<table>${header(['Finding', 'Cause and place', 'Round and player'])}${findings.map(row)}</table>`;
}

function listingSection({ title, header: names, rows, count = rows.length }: Listing): Markup {
  return markup`<h2>${title}</h2>${count > rows.length ? markup`<p>The first ${rows.length} of ${count}.</p>` : ''}
<table>${names && header(names)}${rows.map(plainRow)}</table>`;
}

function biasSection(report: ReplayReport): Markup {
  return markup`<h2>Bias towards the house</h2>
<p>Each test asks whether something that the house controls has gone against players more than chance explains. It fails when its evidence reaches 100%. The last column is the most that the chance can be that an honest house ever fails it.</p>
<table class="figures">${header(['Test', 'Result', 'Trials', 'Awaiting reveal', 'Untested', 'Evidence', 'False alarms'])}${biasRowsOf(report).map(plainRow)}</table>`;
}

function returnsSection({ returns }: ReplayReport): Markup {
  if (returns.length === 0) return markup``;
  const row = ({ game, rounds, actual, exact, low, high }: GameReturn) =>
    markup`<tr><td>${game}</td><td>${rounds.toLocaleString('en')}</td><td>${percent(actual)}</td><td>${percent(exact)}</td><td>${low === null ? 'up' : percent(low)} to ${percent(high)}</td></tr>\n`;
  return markup`<h2>Return</h2>
<p>The dot is the actual return, with each round counting the same. The tick is the exact return, and the band is what chance explains at this volume. What lies beyond the scale is drawn at its edge.</p>
${returnsChart(returns)}<table class="figures">${header(['Game', 'Rounds', 'Actual', 'Exact', 'Chance explains'])}${returns.map(row)}</table>`;
}

function drawsSection({ draws: bins }: ReplayReport): Markup {
  const { rounds, even, chiSquare } = spreadOf(bins);
  if (rounds === 0) return markup``;
  // With fewer than five to a bin, the statistic does not follow its distribution.
  const test =
    even < 5
      ? 'That is too few for a test of evenness.'
      : `Chi-square is ${chiSquare.toFixed(1)} on ${bins.length - 1} degrees of freedom; fair draws give 14.5 to 55.0 in 99 logs of 100.`;
  return markup`<h2>Draws</h2>
<p>The first float of each of ${rounds.toLocaleString('en')} rounds. The line is an even share, and the band three standard deviations to each side. ${test}</p>${drawsChart(bins)}`;
}

function* voidsSection(report: ReplayReport, voids: Iterable<VoidRound>): Generator<Markup, void, void> {
  if (report.voids === 0) return yield markup`<h2>Voids</h2><p>No round was voided.</p>`;
  yield markup`<h2>Voids</h2><p>Every void is listed, with the draw that its player never saw.</p>
<table>${header(['Round', 'Bet', 'Reason', 'Draw'])}`;
  for (const round of voids) yield voidRow(round);
  yield markup`</table>`;
}

function voidRow({ roundId, playerId, time, game, params, amount, currency, nonce, reason, draw }: VoidRound): Markup {
  return markup`<tr><td><code>${roundId}</code><small>${playerId}, nonce ${nonce}, ${time}</small></td><td>${amount} ${currency} on ${game}<small>${JSON.stringify(params)}</small></td><td class="word">${reason}</td><td><code>${JSON.stringify(draw)}</code></td></tr>\n`;
}

function checkpointSection({ log }: ReplayReport): Markup {
  const note = log?.note.split('\n').map((line) => markup`${line}\n`);
  return markup`${note && markup`<h2>Checkpoint</h2><p>Keep this, and give it to a later replay with --checkpoint.</p><pre>${note}</pre>`}`;
}
