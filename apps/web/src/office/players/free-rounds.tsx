import { type FreeRounds, type GameListing, MAX_FREE_ROUNDS, type Player } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Form } from '../../ui/form.js';
import { moment, money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { addDays, dayIn, faultOfDay } from '../kit/calendar.js';
import { Time, usePlayerIn } from '../kit/cells.js';
import { ask } from '../kit/confirmation.js';
import {
  AmountField,
  Checks,
  CountField,
  currenciesOf,
  CurrencyField,
  DayField,
  readAmount,
  readCount,
} from '../kit/inputs.js';
import { List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Badge, Panel, Read } from '../kit/panel.js';
import { PlayerChoice } from '../kit/player-choice.js';
import { useReading } from '../kit/refresh.js';
import { nameOfGame } from '../names.js';

const USUAL_DAYS = 7;

const STATUSES: Record<FreeRounds['status'], string> = {
  active: msg('grant|Active'),
  played: msg('grant|Played'),
  cancelled: msg('grant|Cancelled'),
  expired: msg('grant|Expired'),
};

const namesOf = (games: string[]) => games.map(nameOfGame).join(', ');

export function FreeRoundsScreen({ query }: { query: URLSearchParams }) {
  const player = usePlayerIn(query);
  const { may } = useDesk();
  return (
    <>
      <PlayerChoice screen="free-rounds" player={player} />
      {player.playerId ? <Grants {...player} /> : <p class="empty">{msg('Free rounds are granted to one player.')}</p>}
      {player.playerId && may.change && <NewGrant {...player} />}
    </>
  );
}

function Grants({ playerId, brand }: Player) {
  const { staffOf, may } = useDesk();
  const client = staffOf(brand);

  const cancel = ({ id, remaining, games }: FreeRounds) =>
    ask({
      subject: id,
      name: msg('Cancel the free rounds'),
      isGrave: true,
      effects: [
        msg(
          '{playerId} will lose {remaining, plural, one {# free round} other {# free rounds}} on {games}. What has been won stays won.',
          { playerId, remaining, games: namesOf(games) },
        ),
      ],
      records: ['actor'],
      async send({ actor }) {
        await client.cancelFreeRounds(id, { actor });
        return msg('The free rounds are cancelled.');
      },
    });

  return (
    <Panel title={msg('Grants to {playerId}', { playerId })}>
      <Pages read={(page) => client.freeRounds(playerId, page)}>
        {({ items }) => (
          <List
            caption={msg('Free rounds')}
            empty={msg('This player has had no free rounds.')}
            rows={items}
            columns={[
              { head: msg('Games'), kind: 'sentence', cell: ({ games }) => namesOf(games) },
              {
                head: msg('Status'),
                cell: ({ status }) => <Badge tone={status === 'active' ? 'good' : 'dim'}>{STATUSES[status]}</Badge>,
              },
              {
                head: msg('grant|Played'),
                kind: 'numeric',
                cell: ({ played, rounds }) => msg('{played, number} of {rounds, number}', { played, rounds }),
              },
              { head: msg('Stake'), kind: 'numeric', cell: ({ amount, currency }) => money(amount, currency) },
              { head: msg('grant|Won'), kind: 'numeric', cell: ({ won, currency }) => money(won, currency) },
              { head: msg('Expires'), cell: ({ expiresAt }) => <Time at={expiresAt} /> },
              may.change && {
                head: msg('Actions'),
                kind: 'actions',
                cell: (grant) =>
                  grant.status === 'active' && (
                    <button class="button small" onClick={() => cancel(grant)}>
                      {msg('Cancel…')}
                    </button>
                  ),
              },
            ]}
          />
        )}
      </Pages>
    </Panel>
  );
}

function NewGrant(player: Player) {
  const client = useDesk().staffOf(player.brand);
  return (
    <Panel title={msg('Grant free rounds')}>
      <Read from={useReading(() => client.games())}>{(listings) => <GrantForm {...player} listings={listings} />}</Read>
    </Panel>
  );
}

function GrantForm({ playerId, brand, listings }: Player & { listings: GameListing[] }) {
  const client = useDesk().staffOf(brand);
  const currencies = currenciesOf(listings);
  const empty = { rounds: '', amount: '', currency: currencies[0] ?? '', lastDay: addDays(dayIn('UTC'), USUAL_DAYS) };
  const [typed, setTyped] = useState(empty);
  const [games, setGames] = useState<string[]>([]);
  const field = (name: keyof typeof typed) => ({
    value: typed[name],
    set: (text: string) => setTyped({ ...typed, [name]: text }),
  });
  const { currency, lastDay } = typed;
  const dayFault = faultOfDay(lastDay) ?? (lastDay < dayIn('UTC') ? msg('That day has passed.') : undefined);

  function grant() {
    const rounds = readCount(typed.rounds, msg('Rounds'), 1, MAX_FREE_ROUNDS);
    const amount = readAmount(typed.amount, msg('Stake of each'));
    if (dayFault) throw new Error(dayFault);
    if (games.length === 0) throw new Error(msg('Choose at least one game.'));
    const expiresAt = `${addDays(lastDay, 1)}T00:00:00.000Z`;
    ask({
      name: msg('Grant the free rounds'),
      effects: [
        msg(
          '{playerId}, of the brand {brand}, will get {rounds, plural, one {# free round} other {# free rounds}} of {amount} each on {games}, until {time}.',
          { playerId, brand, rounds, amount: money(amount, currency), games: namesOf(games), time: moment(expiresAt) },
        ),
        msg('The house pays whatever they win.'),
      ],
      async send(signature, keyed) {
        await client.grantFreeRounds(playerId, { games, rounds, amount, currency, expiresAt, ...signature }, keyed);
        setTyped(empty);
        setGames([]);
        return msg('The free rounds are granted.');
      },
    });
  }

  return (
    <Form action={msg('Grant the free rounds…')} onSubmit={grant}>
      <div class="fields">
        <CountField label={msg('Rounds')} {...field('rounds')} />
        <AmountField label={msg('Stake of each')} {...field('amount')} />
        <CurrencyField options={currencies} {...field('currency')} />
        <DayField label={msg('Last day, in UTC')} fault={dayFault} {...field('lastDay')} />
      </div>
      <Checks
        label={msg('Games')}
        hint={msg('A game in which a move can cost more stake has no free rounds.')}
        value={games}
        set={setGames}
        options={listings.filter(({ freeRounds }) => freeRounds).map(({ id }) => id)}
        name={nameOfGame}
      />
    </Form>
  );
}
