import { msg } from '../../language/messages.js';
import { Amount } from '../../ui/amount.js';
import { figure, money, signedMoney } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { nameOfPeriod, periodsOf } from '../kit/calendar.js';
import { isZero } from '../kit/cells.js';
import { List } from '../kit/list.js';
import { Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { BarChart } from './bar-chart.js';
import { rangeOf, readActivity, type View } from './view.js';

const NO_PLAY = { rounds: 0, turnover: '0', revenue: '0', freePayouts: '0' };

export function Trends(view: View) {
  const { staff } = useDesk();
  const { period, currency } = view;
  const reading = useReading(async () => {
    const [activity, [total = NO_PLAY], counts, everyone] = await Promise.all([
      readActivity(staff, view, { period }),
      readActivity(staff, view, { period: 'all' }),
      staff.playerCounts({ ...rangeOf(view), period }),
      staff.playerCounts({ ...rangeOf(view), period: 'all' }),
    ]);
    const rows = periodsOf(view.days, period).map((name) => ({
      ...(activity.find((row) => row.period === name) ?? NO_PLAY),
      period: name,
      players: counts.items.find((row) => row.period === name)?.players ?? 0,
    }));
    return { rows, total, players: everyone.items[0]?.players ?? 0 };
  }, [JSON.stringify(view)]);

  return (
    <Read from={reading}>
      {({ rows, total, players }) => {
        const chart = (name: string, valueOf: (row: (typeof rows)[number]) => string, write: typeof money) => ({
          label: msg('{name} by {period, select, day {day} other {month}}. The figures are in the table below.', {
            name,
            period,
          }),
          bars: rows.map((row) => ({ period: row.period, value: valueOf(row), text: write(valueOf(row), currency) })),
        });
        const [turnover, revenue, people] = [msg('Turnover'), msg('Revenue'), msg('Players')];
        return (
          <>
            <div class="trends">
              <section class="card" aria-label={turnover}>
                <div>
                  <h2>{turnover}</h2>
                  <strong>
                    <Amount value={total.turnover} currency={currency} />
                  </strong>
                  <small>{msg('{rounds, plural, one {# round} other {# rounds}}', { rounds: total.rounds })}</small>
                </div>
                <BarChart tone="gold" {...chart(turnover, (row) => row.turnover, money)} />
              </section>
              <section class="card" aria-label={revenue}>
                <div>
                  <h2>{revenue}</h2>
                  <strong class={total.revenue.startsWith('-') ? 'bad' : undefined}>
                    <Amount value={total.revenue} currency={currency} isSigned />
                  </strong>
                  <small>
                    {isZero(total.freePayouts)
                      ? msg('Turnover less payouts')
                      : msg('Before {amount} paid on free rounds', { amount: money(total.freePayouts) })}
                  </small>
                </div>
                <BarChart tone="green" {...chart(revenue, (row) => row.revenue, signedMoney)} />
              </section>
              <section class="card" aria-label={people}>
                <div>
                  <h2>{people}</h2>
                  <strong>{figure(players)}</strong>
                  <small>{msg('With a settled round, each counted once')}</small>
                </div>
                <BarChart tone="blue" isWhole {...chart(people, (row) => String(row.players), figure)} />
              </section>
            </div>
            <details class="card figures">
              <summary>{msg("The charts' figures")}</summary>
              <List
                caption={msg("The charts' figures")}
                empty={msg('Nothing yet.')}
                rows={rows.toReversed()}
                columns={[
                  { head: msg('Period'), cell: (row) => nameOfPeriod(row.period) },
                  { head: turnover, kind: 'numeric', cell: (row) => money(row.turnover, currency) },
                  { head: revenue, kind: 'numeric', cell: (row) => signedMoney(row.revenue, currency) },
                  { head: people, kind: 'numeric', cell: (row) => figure(row.players) },
                ]}
              />
            </details>
          </>
        );
      }}
    </Read>
  );
}
