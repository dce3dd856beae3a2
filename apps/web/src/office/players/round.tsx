import { verifyRound } from '@croupier/audit';
import { entryOf } from '../../games/catalog.js';
import { msg, rich } from '../../language/messages.js';
import { Card, Facts } from '../../ui/data.js';
import { Form } from '../../ui/form.js';
import { moment, money, times } from '../../ui/format.js';
import { Alert } from '../../ui/load.js';
import { saveFile } from '../../ui/save-file.js';
import { Checks } from '../../verify/checks.js';
import { useDesk } from '../desk.js';
import { PlayerLink } from '../kit/cells.js';
import { Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { END_REASONS, STATUSES } from '../names.js';
import { EventStepper } from './event-stepper.js';
import { SharedLink } from './shared-link.js';

/** All that settles a dispute: the round, its events beside its board, and a replay of them. */
export function RoundScreen({ query }: { query: URLSearchParams }) {
  const { staff } = useDesk();
  const id = query.get('id') ?? '';
  const found = useReading(async () => {
    const [round, events] = await Promise.all([staff.round(id), staff.roundEvents(id)]);
    const pair = round.serverSeedHash === null ? undefined : await staff.seedPair(round.serverSeedHash);
    return { round, events, report: verifyRound(events, { serverSeed: pair?.serverSeed }) };
  });
  const saveReceipt = async () =>
    saveFile(`receipt-${id}.json`, 'application/json', JSON.stringify(await staff.receipt(id)));

  return (
    <Read from={found}>
      {({ round, events, report }) => (
        <>
          <h2 class="subject">
            {rich('{game} round {id}', { game: entryOf(round.game).name, id: <code>{id}</code> })}
          </h2>
          <EventStepper key={events.length} round={round} events={events} />
          <div class="columns">
            <Card title={msg('The round')}>
              <Facts
                of={{
                  [msg('Player')]: <PlayerLink {...round} />,
                  [msg('Brand')]: round.brand,
                  [msg('Status')]:
                    STATUSES[round.status] + (round.endReason ? `, ${END_REASONS[round.endReason]}` : ''),
                  [msg('Placed')]: moment(round.createdAt),
                  [round.freeRoundsId ? msg('Free stake') : msg('Staked')]: money(round.totalStake, round.currency),
                  [msg('Paid')]:
                    round.payout === null
                      ? undefined
                      : msg('{amount} at {multiplier}', {
                          amount: money(round.payout, round.currency),
                          multiplier: times(round.multiplier ?? '0'),
                        }),
                  [msg('Rules')]: <code>{round.rules}</code>,
                  [msg('Commitment')]: round.serverSeedHash === null ? undefined : <code>{round.serverSeedHash}</code>,
                  [msg('Client seed')]: round.clientSeed === null ? undefined : <code>{round.clientSeed}</code>,
                  [msg('Nonce')]: round.nonce ?? undefined,
                }}
              />
              <Form action={msg('Save its signed receipt')} tone="plain" onSubmit={saveReceipt} />
              <SharedLink {...round} />
            </Card>
            <Card title={msg('Replayed in this browser')}>
              {'problem' in report ? <Alert error={report.problem.detail} /> : <Checks {...report} />}
            </Card>
          </div>
        </>
      )}
    </Read>
  );
}
