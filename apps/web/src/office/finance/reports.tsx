import type { Activity, ActivityQuery } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Select } from '../../ui/fields.js';
import { figure, money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { boundsOf, faultsOfDays, nameOfPeriod } from '../kit/calendar.js';
import { Change, isZero, Nothing, PlayerLink } from '../kit/cells.js';
import {
  DaysFields,
  readCurrencies,
  SaveCsv,
  thisMonth,
  timeZone,
  TimeZoneField,
  UnusableDays,
  UsualDays,
} from '../kit/inputs.js';
import { type Column, List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { nameOfGame } from '../names.js';
import { BOOKS } from './ledger.js';

type Grouping = ActivityQuery['by'];

const PERIODS = { day: msg('Day'), month: msg('Month'), all: msg('The whole range') };
const GROUPS = { currency: msg('Currency'), game: msg('Game'), brand: msg('Brand'), player: msg('Player') };

type Figure = { [Name in keyof Activity]: Activity[Name] extends string | null ? Name : never }[keyof Activity];

const amount = (head: string, name: Figure): Column<Activity> => ({
  head,
  kind: 'numeric',
  cell: ({ [name]: value }) => (value === null || isZero(value) ? <Nothing /> : money(value)),
});
const count = (head: string, name: 'rounds' | 'voids' | 'freeRounds'): Column<Activity> => ({
  head,
  kind: 'numeric',
  cell: ({ [name]: value }) => (value === 0 ? <Nothing /> : figure(value)),
});

/** A row has too many figures for one table. The CSV file has them all. */
const SHEETS = {
  play: {
    name: msg('sheet|Play'),
    columns: [
      count(msg('Rounds'), 'rounds'),
      amount(msg('Turnover'), 'turnover'),
      amount(msg('Payouts'), 'payouts'),
      { head: msg('Revenue'), kind: 'numeric', cell: ({ revenue }) => <Change amount={revenue} /> },
      count(msg('Voids'), 'voids'),
      amount(msg('Open stakes'), 'openStakes'),
    ],
  },
  free: {
    name: msg('Free rounds'),
    columns: [
      count(msg('Free rounds'), 'freeRounds'),
      amount(msg('Free stakes'), 'freeStakes'),
      amount(msg('Paid on free rounds'), 'freePayouts'),
    ],
  },
  cash: {
    name: msg('Cashier'),
    columns: [
      amount(msg('Deposits'), 'deposits'),
      amount(msg('Withdrawals'), 'withdrawals'),
      amount(msg('Corrections'), 'adjustments'),
      amount(msg('From wallets'), 'walletDebits'),
      amount(msg('To wallets'), 'walletCredits'),
      amount(msg('Owed to players'), 'playerLiability'),
    ],
  },
} satisfies Record<string, { name: string; columns: Column<Activity>[] }>;

const GROUP_CELLS: Record<Grouping, Column<Activity>['cell'] | undefined> = {
  currency: undefined,
  game: ({ game }) => game && nameOfGame(game),
  brand: ({ brand }) => brand,
  player: (row) => <PlayerLink {...row} />,
};

export function ReportsScreen() {
  return (
    <>
      <ActivityReport />
      <TrialBalance />
    </>
  );
}

function ActivityReport() {
  const { staff, brand } = useDesk();
  const [days, setDays] = useState(thisMonth);
  const [period, setPeriod] = useState<keyof typeof PERIODS>('day');
  const [by, setBy] = useState<Grouping>('currency');
  const [reporting, setReporting] = useState('');
  const [chosenSheet, setSheet] = useState<(typeof SHEETS)[keyof typeof SHEETS]>(SHEETS.play);
  const currencies = useReading(async () => {
    const [offered, { base }] = await Promise.all([readCurrencies(staff), staff.rates()]);
    return [...new Set(['', base ?? '', ...offered])];
  });

  const filter = faultsOfDays(days)
    ? undefined
    : { period, by, ...boundsOf(days), timeZone: timeZone.value, in: reporting || undefined };
  // A game has no cashier.
  const sheets = Object.values(SHEETS).filter((one) => by !== 'game' || one !== SHEETS.cash);
  const sheet = sheets.includes(chosenSheet) ? chosenSheet : SHEETS.play;
  const groupCell = GROUP_CELLS[by];

  return (
    <Panel title={msg('Activity')} tools={<UsualDays value={days} set={setDays} />}>
      <div class="fields thirds">
        <DaysFields value={days} set={setDays} />
        <TimeZoneField />
        <Select
          label={msg('Period')}
          value={period}
          set={setPeriod}
          options={['day', 'month', 'all'] as const}
          name={(each) => PERIODS[each]}
        />
        <Select<Grouping>
          label={msg('A row for each')}
          value={by}
          set={setBy}
          options={brand === undefined ? ['currency', 'game', 'brand', 'player'] : ['currency', 'game', 'player']}
          name={(each) => GROUPS[each]}
        />
        <Read from={currencies}>
          {(options) => (
            <Select
              label={msg('Reporting currency')}
              value={reporting}
              set={setReporting}
              options={options}
              name={(code) => code || msg('Each currency apart')}
            />
          )}
        </Read>
      </div>
      {filter ? (
        <>
          <div class="panel-head">
            <div class="tabs">
              {sheets.map((one) => (
                <button aria-pressed={one === sheet} onClick={() => setSheet(one)}>
                  {one.name}
                </button>
              ))}
            </div>
            <SaveCsv
              key={JSON.stringify(filter)}
              name={`activity-${days.first}-${days.last}`}
              read={() => staff.activityCsv(filter)}
            />
          </div>
          <Pages inputs={[JSON.stringify(filter)]} read={({ after }) => staff.activity({ ...filter, after })}>
            {({ items }) => (
              <List
                caption={msg('Activity by period')}
                empty={msg('No money moved in these days.')}
                rows={items}
                columns={[
                  period !== 'all' && { head: msg('Period'), cell: (row) => nameOfPeriod(row.period) },
                  groupCell !== undefined && { head: GROUPS[by], cell: groupCell },
                  { head: msg('Currency'), cell: ({ currency }) => currency },
                  ...sheet.columns,
                ]}
              />
            )}
          </Pages>
          {reporting && <p class="dim">{msg('Each entry counts at the rate that held when it was made.')}</p>}
        </>
      ) : (
        <UnusableDays />
      )}
    </Panel>
  );
}

function TrialBalance() {
  const { staff } = useDesk();
  return (
    <Panel
      title={msg('Trial balance')}
      about={msg("All entries so far. Each currency's four books add up to zero.")}
      tools={<SaveCsv name="trial-balance" read={() => staff.trialBalanceCsv()} />}
    >
      <Pages read={({ after }) => staff.trialBalance({ after })}>
        {({ items }) => (
          <List
            caption={msg('The books by currency')}
            empty={msg('No money has moved.')}
            rows={items}
            columns={[
              { head: msg('Currency'), cell: ({ currency }) => currency },
              ...BOOKS.map(([book, head]) => ({
                head,
                kind: 'numeric' as const,
                cell: (row: (typeof items)[number]) => money(row[book]),
              })),
              {
                head: msg('Total'),
                kind: 'numeric',
                cell: ({ total }) => <strong class={isZero(total) ? 'good' : 'bad'}>{money(total)}</strong>,
              },
            ]}
          />
        )}
      </Pages>
    </Panel>
  );
}
