import { Card, Facts } from '../ui/data.js';
import { count, moment, words } from '../ui/format.js';
import { Loaded, useLoad } from '../ui/load.js';
import { Paged } from '../ui/paged.js';
import { Verdict } from '../ui/verdict.js';
import { type Desk, PlayerLink, RoundLink } from './desk.js';
import { ReturnsChart } from './returns-chart.js';

export function AuditDesk({ staff }: Desk) {
  const summary = useLoad(() => staff.summary(), []);
  return (
    <Loaded from={summary}>
      {({ logSize, events, completeAt, rounds, verified, awaitingReveal, inPlay, voids, findingCount, returns }) => (
        <>
          <Card title="Live replay">
            <Verdict
              tone={findingCount === 0 ? 'good' : 'bad'}
              title={findingCount === 0 ? 'No findings' : count(findingCount, 'finding')}
            >
              The auditor has replayed {events} of the {count(logSize, 'event')} in the signed log, which is complete up
              to {moment(completeAt)}.
            </Verdict>
            <Facts
              look="stats"
              of={{
                Rounds: rounds,
                Verified: verified,
                'Awaiting a seed': awaitingReveal,
                'In play': inPlay,
                Voids: voids,
              }}
            />
          </Card>
          <Card title="Actual against exact return">
            <ReturnsChart returns={returns} />
          </Card>
          <Card title="Findings">
            <Paged read={(page) => staff.findings(page)}>
              {(findings) =>
                findings.length === 0 ? (
                  <p class="empty">The auditor has found nothing wrong.</p>
                ) : (
                  findings.map(({ code, message, roundId, playerId, foundAt }) => (
                    <div class="alert">
                      <span>
                        <strong>{words(code)}:</strong> {message}
                      </span>
                      <span>
                        Round <RoundLink id={roundId} /> · Player <PlayerLink id={playerId} /> · {moment(foundAt)}
                      </span>
                    </div>
                  ))
                )
              }
            </Paged>
          </Card>
        </>
      )}
    </Loaded>
  );
}
