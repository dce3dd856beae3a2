import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Select } from '../../ui/fields.js';
import { useDesk } from '../desk.js';
import { addDays, dayIn, monthStart } from '../kit/calendar.js';
import { readCurrencies, timeZone, TimeZoneField } from '../kit/inputs.js';
import { Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { Health } from './health.js';
import { LargestWins } from './largest-wins.js';
import { Returns } from './returns.js';
import { Trends } from './trends.js';
import type { View } from './view.js';

const SPANS = {
  week: { name: msg('7 days'), period: 'day', firstOf: (today: string) => addDays(today, -6) },
  month: { name: msg('30 days'), period: 'day', firstOf: (today: string) => addDays(today, -29) },
  quarter: { name: msg('90 days'), period: 'day', firstOf: (today: string) => addDays(today, -89) },
  year: { name: msg('12 months'), period: 'month', firstOf: (today: string) => monthStart(today, -11) },
} as const;

/** Marks a choice of all currencies, added up in one. */
const ALL_IN = '*';

export function Dashboard() {
  return (
    <>
      <Health />
      <Figures />
    </>
  );
}

function Figures() {
  const { staff } = useDesk();
  const [span, setSpan] = useState<(typeof SPANS)[keyof typeof SPANS]>(SPANS.month);
  const [chosen, choose] = useState<string>();
  const zone = timeZone.value;

  const choices = useReading(async () => {
    const from = SPANS.month.firstOf(dayIn(zone));
    const [offered, { base }, { items }] = await Promise.all([
      readCurrencies(staff),
      staff.rates(),
      staff.activity({ period: 'all', from, timeZone: zone }),
    ]);
    const busiestFirst = items.toSorted((a, b) => b.rounds - a.rounds).map(({ currency }) => currency);
    const currencies = [...new Set([...busiestFirst, ...offered])];
    const reporting = base === null ? [] : [...new Set([base, ...currencies])];
    return [...currencies, ...reporting.map((code) => ALL_IN + code)];
  }, [zone]);

  return (
    <Read from={choices}>
      {(options) => {
        const choice = chosen ?? options[0] ?? '';
        const today = dayIn(zone);
        const view: View = {
          days: { first: span.firstOf(today), last: today },
          period: span.period,
          timeZone: zone,
          currency: choice.replace(ALL_IN, ''),
          isConverted: choice.startsWith(ALL_IN),
        };
        return (
          <>
            <div class="view-choice">
              <div class="tabs">
                {Object.values(SPANS).map((one) => (
                  <button aria-pressed={one === span} onClick={() => setSpan(one)}>
                    {one.name}
                  </button>
                ))}
              </div>
              <Select label={msg('Currency')} value={choice} set={choose} options={options} name={nameOfChoice} />
              <TimeZoneField />
            </div>
            <Trends {...view} />
            <Returns {...view} />
            <LargestWins {...view} />
          </>
        );
      }}
    </Read>
  );
}

function nameOfChoice(choice: string): string {
  const currency = choice.replace(ALL_IN, '');
  return choice === currency ? msg('Only {currency}', { currency }) : msg('All, in {currency}', { currency });
}
