import type { PlayerClient } from '@croupier/client';
import { currency } from '../session/currency.js';
import type { Player } from '../session/session.js';
import { useTimePlayed } from '../session/sitting.js';
import { purse, refill } from '../session/till.js';
import { WithPlayer } from '../shell/with-player.js';
import { Card, Facts, Table } from '../ui/data.js';
import { Form } from '../ui/form.js';
import { money, signedMoney } from '../ui/format.js';
import { Heading } from '../ui/heading.js';
import { Loaded, useLoad } from '../ui/load.js';
import { ExclusionForm } from './exclusion-form.js';
import { LimitForm } from './limit-form.js';
import { LimitsInForce } from './limits-in-force.js';

export default function AccountPage() {
  return (
    <WithPlayer>
      {(player) => (
        <div class="stack">
          <Heading title="Your play and limits">
            Every game returns less than it takes in the long run. Decide what you will spend before you start.
          </Heading>
          <Sitting {...player} />
          <Limits client={player.client} />
        </div>
      )}
    </WithPlayer>
  );
}

function Sitting({ client, guestId }: Player) {
  const timePlayed = useTimePlayed();
  const [held, code] = [purse.value, currency.value];
  return (
    <div class="columns">
      <Card title="This sitting">
        <Facts
          look="stats"
          of={{ 'Net position': code ? signedMoney(held.net(code), code) : '–', 'Time played': timePlayed }}
        />
        <p class="dim">Both count from your first round in this tab.</p>
        {guestId && code && (
          <Form action={`Add play money in ${code}`} tone="plain" onSubmit={() => refill(client, code)}>
            <p class="dim">
              You are <code>{guestId}</code>, a guest of this demo. Your money is worth nothing.
            </p>
          </Form>
        )}
      </Card>
      <Card title="Balances">
        <Table
          caption="Balances by currency"
          empty="Nothing has been deposited yet."
          head={['Currency', 'Available', 'Net position']}
          rows={held.currencies.map((each) => [each, money(held.balance(each)), signedMoney(held.net(each))])}
        />
      </Card>
    </div>
  );
}

function Limits({ client }: { client: PlayerClient }) {
  const limits = useLoad(() => client.limits(), [client]);
  return (
    <>
      <Card title="Limits in force">
        <Loaded from={limits}>{(loaded) => <LimitsInForce {...loaded} />}</Loaded>
      </Card>
      <div class="columns">
        <LimitForm client={client} onChange={limits.reload} />
        <ExclusionForm client={client} onChange={limits.reload} />
      </div>
    </>
  );
}
