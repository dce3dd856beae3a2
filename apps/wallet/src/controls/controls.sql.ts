/** The bet path's reads and writes of controls, usage and rates. */
import { hasTopStake, isPlayerLimit } from '@croupier/contracts';
import { type Control, Controls, type DayUsage, earliestDay, Rates, type Standing, Usage } from '@croupier/controls';
import type { RateTable } from '@croupier/money';
import { BulkInsert, BulkStatement, isoText, replacing, type Sql } from '@croupier/storage';
import type { StoredAccount } from '../ledger/accounts.sql.js';

// A control's value can be null, which a JSON row would turn into SQL's NULL. So the two travel as text.
const controlsTable = new BulkStatement<Control>(
  {
    owner: ['text', ({ owner }) => owner],
    control: ['text', ({ control }) => control],
    old: ['text', ({ old }) => JSON.stringify(old)],
    new: ['text', (control) => JSON.stringify(control.new)],
    effective_at: ['timestamptz', ({ effectiveAt }) => effectiveAt],
  },
  (given) => `
    INSERT INTO wallet.controls SELECT owner, control, given.old::jsonb, given.new::jsonb, effective_at FROM ${given}
    ${replacing('owner, control', ['old', 'new', 'effective_at'])}`,
);

const usageTable = new BulkInsert<DayUsage>('wallet.usage', {
  player_id: ['text', ({ playerId }) => playerId],
  day: ['date', ({ day }) => day],
  currency: ['text', ({ currency }) => currency],
  deposited: ['numeric', ({ deposited }) => deposited],
  staked: ['numeric', ({ staked }) => staked],
  returned: ['numeric', ({ returned }) => returned],
});

interface Loaded {
  readonly controls: readonly Control[];
  readonly accounts: readonly StoredAccount[];
  /** Those whose controls are about to change, and who may so come to have a limit. */
  readonly changing?: readonly string[];
  readonly now: string;
}

export function loadControls(sql: Sql, owners: readonly string[]): Promise<Control[]> {
  return sql.query<Control>(
    `SELECT owner, control, old, new, ${isoText('effective_at')} AS "effectiveAt"
       FROM wallet.controls WHERE owner = ANY($1) ORDER BY owner, control`,
    [owners],
  );
}

/** Earlier days are read only for players whom something limits, and the rates only for them or for a top stake. */
export async function loadStanding(sql: Sql, { controls, accounts, changing = [], now }: Loaded): Promise<Standing> {
  const limited = [...changing, ...controls.flatMap(({ owner, control }) => (isPlayerLimit(control) ? owner : []))];
  const inForce = new Controls(controls, now);
  const [earlier, rates] = await Promise.all([
    limited.length > 0 ? earlierDays(sql, limited, now) : [],
    limited.length > 0 || controls.some(setsTopStake) ? loadRates(sql) : new Rates(),
  ]);
  const usage = new Usage([...earlier, ...accounts.map((account) => account.usage)]);
  return { controls: inForce, usage, rates };
}

const setsTopStake = (control: Control) => hasTopStake(() => control.new);

export async function saveStanding(sql: Sql, { controls, usage, rates }: Standing): Promise<void> {
  await Promise.all([
    controlsTable.write(sql, controls.changed),
    usageTable.write(sql, usage.ended),
    rates.changed && saveRates(sql, rates.changed),
  ]);
}

async function earlierDays(sql: Sql, players: readonly string[], now: string): Promise<DayUsage[]> {
  const rows = await sql.query<Record<Exclude<keyof DayUsage, 'lastBetAt'>, string>>(
    `SELECT player_id AS "playerId", currency, to_char(day, 'YYYY-MM-DD') AS day, deposited, staked, returned
       FROM wallet.usage WHERE player_id = ANY($1) AND day >= $2::text::date`,
    [players, earliestDay(now)],
  );
  return rows.map(({ deposited, staked, returned, ...key }) => ({
    ...key,
    ...{ deposited: BigInt(deposited), staked: BigInt(staked), returned: BigInt(returned) },
  }));
}

export async function loadRates(sql: Sql): Promise<Rates> {
  const rows = await sql.query<{ code: string; decimals: number; base: string | null; rate: string | null }>(
    'SELECT code, decimals, base, rate FROM wallet.currencies LEFT JOIN wallet.rates ON currency = code ORDER BY code',
  );
  const base = rows.find((row) => row.base !== null)?.base;
  const rates = Object.fromEntries(rows.flatMap(({ code, rate }) => (rate === null ? [] : [[code, rate]])));
  return new Rates(base ? { base, rates } : undefined, new Map(rows.map(({ code, decimals }) => [code, decimals])));
}

/** The caller appends to the house's stream, which fails if another writer has changed the table since it was read. */
async function saveRates(sql: Sql, { base, rates }: RateTable): Promise<void> {
  await Promise.all([
    sql.query('DELETE FROM wallet.rates'),
    sql.query('INSERT INTO wallet.rates (base, currency, rate) SELECT $1, * FROM json_each_text($2::text::json)', [
      base,
      JSON.stringify(rates),
    ]),
  ]);
}
