import { deviates } from '@croupier/audit';
import type { Paging } from '@croupier/client';
import { type AuditFinding, type AuditSummary, playerWithKey } from '@croupier/contracts';
import { msg } from '../../language/messages.js';
import { Facts } from '../../ui/data.js';
import { figure, moment } from '../../ui/format.js';
import { Verdict } from '../../ui/verdict.js';
import { useDesk } from '../desk.js';
import { PlayerLink, RoundLink, Time } from '../kit/cells.js';
import { List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Panel } from '../kit/panel.js';
import { ReturnsChart } from '../kit/returns-chart.js';
import { nameOfFinding } from '../names.js';

export function titleOfFindings(findingCount: number): string {
  return findingCount === 0
    ? msg('No findings')
    : msg('{findingCount, plural, one {# finding} other {# findings}}', { findingCount });
}

export function AuditScreen() {
  const { staff } = useDesk();
  async function read(page: Paging) {
    const { items, next } = await staff.findings(page);
    // The summary comes second, so that its count has every finding that is listed.
    const summary = await staff.summary();
    // A feed gives a cursor even at its end.
    return { items, next: items.length === page.limit ? next : null, summary };
  }
  return (
    <Pages read={read}>
      {({ items, summary }) => (
        <>
          <LiveReplay {...summary} />
          <Returns {...summary} />
          <Findings findings={items} />
        </>
      )}
    </Pages>
  );
}

function LiveReplay({ logSize, events, completeAt, findingCount, ...counts }: AuditSummary) {
  return (
    <Panel title={msg('Live replay')}>
      <Verdict tone={findingCount === 0 ? 'good' : 'bad'} title={titleOfFindings(findingCount)}>
        {msg(
          'The auditor has replayed {events, number} of the {logSize, plural, one {# event} other {# events}} in the signed log, which is complete up to {time}.',
          { events, logSize, time: moment(completeAt) },
        )}
      </Verdict>
      <Facts
        look="stats"
        of={{
          [msg('Rounds')]: figure(counts.rounds),
          [msg('count of rounds|Verified')]: figure(counts.verified),
          [msg('House-seeded')]: figure(counts.houseSeeded),
          [msg('Awaiting a seed')]: figure(counts.awaitingReveal),
          [msg('In play')]: figure(counts.inPlay),
          [msg('count of rounds|Signed')]: figure(counts.signed),
          [msg('Voids')]: figure(counts.voids),
        }}
      />
      {counts.houseSeeded > 0 && (
        <p class="dim">
          {msg('House-seeded rounds match their seeds, but the house chose both seeds, so they are not verified.')}
        </p>
      )}
      {counts.unattributed > 0 && (
        <p class="dim">
          {msg('Verified rounds from before an upgrade, which may be house-seeded: {count, number}.', {
            count: counts.unattributed,
          })}
        </p>
      )}
    </Panel>
  );
}

function Returns({ returns }: AuditSummary) {
  const rows = returns.map((row) => ({
    ...row,
    expected: { min: row.exact, max: row.exact },
    band: { min: row.low ?? '0', max: row.high },
    deviates: deviates(row),
  }));
  return (
    <Panel
      title={msg('Actual against exact return')}
      about={msg(
        'The band narrows as rounds are played. Crash and Slide are left out, since their bets share a result.',
      )}
    >
      <ReturnsChart returns={rows} empty={msg('No round has been replayed yet.')} />
    </Panel>
  );
}

function Findings({ findings }: { findings: AuditFinding[] }) {
  return (
    <Panel title={msg('Findings')}>
      <List
        caption={msg('What the auditor has found')}
        empty={msg('The auditor has found nothing wrong.')}
        rows={findings}
        columns={[
          {
            head: msg('Finding'),
            kind: 'sentence',
            cell: ({ code, message }) => (
              <>
                <strong class="bad">{nameOfFinding(code)}:</strong> {message}
              </>
            ),
          },
          { head: msg('Round'), cell: ({ roundId }) => <RoundLink id={roundId} /> },
          { head: msg('Player'), cell: (finding) => <PlayerLink {...playerWithKey(finding.playerId ?? '')} /> },
          { head: msg('Time'), cell: ({ foundAt }) => <Time at={foundAt} /> },
        ]}
      />
    </Panel>
  );
}
