import { formatAmount, unitsOf } from '@croupier/money';
import { readFileSync } from 'node:fs';
import { eventually } from '../../support/wait.js';
import { exactly, system, Visit } from '../site.js';

export const MARKUP = '<img src=x onerror=alert(1)>"&amp;/?#';
export const SEARCH = 'Player, round, transfer or wallet transaction';

export async function unlocked(path = '', key = system.api.operatorKey, options = {}) {
  const visit = await Visit.open(options);
  await visit.go(`office/${path}`);
  await visit.field('Key').fill(key);
  await visit.press('Unlock');
  await loaded(visit);
  return visit;
}

/** Every panel has its answer, and none is a failure. */
export async function loaded(visit: Visit) {
  const isDone = `/^(As of|$)/.test(document.querySelector('[data-testid=freshness]')?.textContent)
    && !document.querySelector('[role=progressbar], [aria-busy=true]')`;
  await eventually(async () => {
    if (!(await visit.page.evaluate(isDone))) throw new Error(await visit.page.locator('main').innerText());
  });
}

export async function open(visit: Visit, screen: string) {
  await visit.page
    .getByRole('navigation', { name: 'Back office' })
    .getByRole('link', { name: screen, exact: true })
    .click();
  await visit.page.getByRole('heading', { level: 1, name: screen }).waitFor();
  await loaded(visit);
}

export const playerPath = (screen: string, id: string, brand = 'default') =>
  `${screen}?${new URLSearchParams({ id, brand })}`;

export const dialogOf = (visit: Visit) => visit.page.getByRole('dialog');

/** Fills in the question that is open, which must say this, and whose reason must start empty. */
export async function sign(visit: Visit, says: string | RegExp, reason = 'ticket 41') {
  await dialogOf(visit).getByText(says).waitFor();
  expect(await visit.field('Reason').inputValue()).toBe('');
  await visit.field('Reason').fill(reason);
  await visit.field('Your name').fill('Maria');
}

export async function confirm(visit: Visit, says: string | RegExp, reason?: string) {
  await sign(visit, says, reason);
  await dialogOf(visit).getByRole('button').last().click();
  await visit.page.getByTestId('outcome').waitFor();
}

/** The text of each cell of a table, by row. */
export function cellsOf(visit: Visit, caption: string): Promise<string[][]> {
  return visit.page
    .getByRole('group', { name: caption, exact: true })
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.innerText.replace(/\s+/g, ' ').trim())),
    );
}

/** Waits for a table to be as `expected` says. A row is matched as far as it is given. */
export function shows(visit: Visit, caption: string, expected: unknown[][], { refreshing = false } = {}) {
  return eventually(async () => {
    if (refreshing) await visit.press('Refresh').then(() => loaded(visit));
    const rows = await cellsOf(visit, caption);
    expect(rows.map((row, i) => row.slice(0, expected[i]?.length))).toEqual(expected);
  });
}

export async function savedBy(visit: Visit, region: string | RegExp): Promise<string> {
  const save = visit.region(region).getByRole('button', { name: 'Save as CSV' });
  const [download] = await Promise.all([visit.page.waitForEvent('download'), save.click()]);
  return readFileSync(await download.path(), 'utf8');
}

export const sumOf = (rounds, field: string): bigint => rounds.reduce((sum, round) => sum + unitsOf(round[field]), 0n);

/** Units of a currency with six decimals, as the office writes them. */
export const written = (units: bigint) => exactly(formatAmount(units, 6));
export const signed = (units: bigint) => (units < 0n ? `−${written(-units)}` : `+${written(units)}`);
