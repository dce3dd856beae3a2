import type { PlayerClient, PlayerLimits } from '@croupier/client';
import { useState } from 'preact/hooks';
import { msg, rich } from '../language/messages.js';
import { currency } from '../session/currency.js';
import type { Player } from '../session/session.js';
import { useTimePlayed } from '../session/sitting.js';
import { purse, refill } from '../session/till.js';
import { WithPlayer } from '../shell/with-player.js';
import { Card, Facts, Table } from '../ui/data.js';
import { Form } from '../ui/form.js';
import { currencyName, money, signedMoney } from '../ui/format.js';
import { Heading } from '../ui/heading.js';
import { Loaded, useLoad } from '../ui/load.js';
import { useChange } from './change.js';
import { ExclusionForm } from './exclusion-form.js';
import { limitChange } from './limit-change.js';
import { LimitForm } from './limit-form.js';
import { LimitsInForce } from './limits-in-force.js';
import { RealityCheckChoice } from './reality-check-choice.js';

export default function AccountPage() {
  return (
    <WithPlayer>
      {(player) => (
        <div class="stack" key={player.key}>
          <Heading title={msg('Your play and limits')}>
            {msg('Every game returns less than it takes in the long run. Decide what you will spend before you start.')}
          </Heading>
          <Sitting player={player} />
          <Limits client={player.client} />
        </div>
      )}
    </WithPlayer>
  );
}

/** Every figure here is exact, since a phone cannot show the title of a shortened one. */
function Sitting({ player: { client, guestId } }: { player: Player }) {
  const timePlayed = useTimePlayed();
  const [held, code] = [purse.value, currency.value];
  return (
    <div class="columns">
      <Card title={msg('This sitting')}>
        <Facts
          look="stats"
          of={{
            [msg('Net position')]: code ? signedMoney(held.net(code), code) : '–',
            [msg('Time played')]: timePlayed,
          }}
        />
        <p class="dim">{msg('Both count from your first round in this tab.')}</p>
        <RealityCheckChoice />
      </Card>
      <Card title={msg('Balances')}>
        <Table
          isWide
          caption={msg('Balances by currency')}
          empty={msg('Nothing has been deposited yet.')}
          head={[msg('Currency'), msg('Available'), msg('Net position')]}
          rows={held.currencies.map((each) => [
            currencyName(each),
            money(held.balance(each)),
            signedMoney(held.net(each)),
          ])}
        />
        {guestId && code && (
          <Form
            action={msg('Add play money in {currency}', { currency: code })}
            tone="plain"
            onSubmit={() => refill(client, code)}
          >
            <p class="dim">
              {rich('You are {guest}, a guest of this demo. Your money is worth nothing.', {
                guest: <code>{guestId}</code>,
              })}
            </p>
          </Form>
        )}
      </Card>
    </div>
  );
}

function Limits({ client }: { client: PlayerClient }) {
  const limits = useLoad(() => client.limits(), [client]);
  // One outcome for the form and the table, since a change in either outdates what was said of the last.
  const change = useChange(client, limits.reload);
  const [isRemoval, setIsRemoval] = useState(false);
  const code = currency.value ?? 'USD';

  function removeButton({ kind, period, currency, setBy, pending }: PlayerLimits['limits'][number]) {
    if (setBy !== 'player' || pending?.amount === null) return '–';
    const remove = () => {
      setIsRemoval(true);
      return change.make(limitChange({ kind, period, currency, amount: null }, client));
    };
    return <Form action={msg('Remove this limit')} tone="plain" onSubmit={remove} />;
  }

  return (
    <>
      <Card title={msg('Limits in force')}>
        <Loaded from={limits}>{(loaded) => <LimitsInForce {...loaded} action={removeButton} />}</Loaded>
        {isRemoval && change.outcome}
      </Card>
      <div class="columns">
        {/* An amount that was typed for one currency is not carried over to another. */}
        <LimitForm key={code} client={client} currency={code} change={change} onSave={() => setIsRemoval(false)}>
          {!isRemoval && change.outcome}
        </LimitForm>
        <ExclusionForm client={client} onChange={limits.reload} />
      </div>
    </>
  );
}
