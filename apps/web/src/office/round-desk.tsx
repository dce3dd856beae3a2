import { verifyRound } from '@croupier/audit';
import { entryOf } from '../games/catalog.js';
import { Card, Facts } from '../ui/data.js';
import { Form } from '../ui/form.js';
import { moment, money, times, words } from '../ui/format.js';
import { Alert, Loaded, useLoad } from '../ui/load.js';
import { saveFile } from '../ui/save-file.js';
import { Checks } from '../verify/checks.js';
import { type Desk, PlayerLink } from './desk.js';
import { EventStepper } from './event-stepper.js';

/** All that settles a dispute: the round, its events beside its board, and a replay of them. */
export function RoundDesk({ staff, id }: Desk) {
  const found = useLoad(async () => {
    const [round, events] = await Promise.all([staff.round(id), staff.roundEvents(id)]);
    const pair = round.serverSeedHash === null ? undefined : await staff.seedPair(round.serverSeedHash);
    return { round, events, report: verifyRound(events, { serverSeed: pair?.serverSeed }) };
  }, [id]);
  const saveReceipt = async () =>
    saveFile(`receipt-${id}.json`, 'application/json', JSON.stringify(await staff.receipt(id)));

  return (
    <Loaded from={found}>
      {({ round, events, report }) => (
        <>
          <h2 class="subject">
            {entryOf(round.game).name} round <code>{id}</code>
          </h2>
          <EventStepper round={round} events={events} />
          <div class="columns">
            <Card title="The round">
              <Facts
                of={{
                  Player: <PlayerLink id={round.playerId} />,
                  Status: words(round.status) + (round.endReason ? `, ${round.endReason}` : ''),
                  Placed: moment(round.createdAt),
                  Staked: money(round.totalStake, round.currency),
                  Paid:
                    round.payout === null
                      ? undefined
                      : `${money(round.payout, round.currency)} at ${times(round.multiplier ?? '0')}`,
                  Rules: <code>{round.rules}</code>,
                  Commitment: round.serverSeedHash === null ? undefined : <code>{round.serverSeedHash}</code>,
                  'Client seed': round.clientSeed === null ? undefined : <code>{round.clientSeed}</code>,
                  Nonce: round.nonce ?? undefined,
                }}
              />
              <Form action="Save its signed receipt" tone="plain" onSubmit={saveReceipt} />
            </Card>
            <Card title="Replayed in this browser">
              {'problem' in report ? <Alert error={report.problem.detail} /> : <Checks {...report} />}
            </Card>
          </div>
        </>
      )}
    </Loaded>
  );
}
