import { CONTROLS, type ControlValue, GameLimits, type GameListing, type HouseControl } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Select } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { money } from '../../ui/format.js';
import { asTyped } from '../../ui/typed-number.js';
import { useDesk } from '../desk.js';
import { Nothing } from '../kit/cells.js';
import { ask } from '../kit/confirmation.js';
import { AmountField, CountField, currenciesOf, CurrencyField, readAmount, readCount } from '../kit/inputs.js';
import { List } from '../kit/list.js';
import { Panel } from '../kit/panel.js';
import { nameOfGame } from '../names.js';
import { BOUNDS, describeBounds } from './describe-change.js';
import { reachOf } from './reach.js';

const HOUR_MS = 3_600_000;

interface Controls {
  controls: HouseControl[];
  /** The value that this desk sets: its brand's, or the deployment's. */
  own: (name: string) => ControlValue;
}

export function GameLimitsPanel({ games, controls, own }: Controls & { games: GameListing[] }) {
  const { may } = useDesk();
  const rows = controls.flatMap(({ control, value, brand }) => {
    const [, game, currency] = /^games\/(.+)\/limits\/(.+)$/.exec(control) ?? [];
    const limits = GameLimits.safeParse(value).data;
    return game && currency && limits ? { game, currency, brand, limits } : [];
  });
  return (
    <Panel title={msg("Games' limits")} about={msg("A game's limits can only be tighter than its currency's.")}>
      <List
        caption={msg('Limits that are set')}
        empty={msg("Every game has its currency's limits.")}
        rows={rows}
        columns={[
          { head: msg('Game'), cell: ({ game }) => nameOfGame(game) },
          { head: msg('Brand'), cell: ({ brand }) => brand ?? msg('All brands') },
          ...BOUNDS.map(([bound, head]) => ({
            head,
            kind: 'numeric' as const,
            cell: ({ limits, currency }: (typeof rows)[number]) =>
              limits[bound] === null ? <Nothing /> : money(limits[bound], currency),
          })),
        ]}
      />
      {may.change && <GameLimitsForm games={games} own={own} />}
    </Panel>
  );
}

function GameLimitsForm({ games, own }: Pick<Controls, 'own'> & { games: GameListing[] }) {
  const { staff, brand } = useDesk();
  const currencies = currenciesOf(games);
  const [{ game, currency }, choose] = useState({ game: games[0]?.id ?? '', currency: currencies[0] ?? '' });
  const name = CONTROLS.gameLimits(game, currency);
  const [edits, setEdits] = useState<Record<string, string>>({});
  // A call replaces all three, so those that are set already are sent again.
  const present = GameLimits.safeParse(own(name)).data;
  const textOf = (bound: keyof GameLimits) => edits[name + bound] ?? asTyped(present?.[bound] ?? '');

  function save() {
    const limits: GameLimits = { minStake: null, maxStake: null, maxPayout: null };
    for (const [bound, label] of BOUNDS) if (textOf(bound).trim()) limits[bound] = readAmount(textOf(bound), label);
    ask({
      name: msg('Set the limits'),
      effects: [
        msg('New bets on {game} in {currency} will have these limits: {limits}.', {
          game: nameOfGame(game),
          currency,
          limits: describeBounds(limits),
        }),
        reachOf(brand),
      ],
      async send(signature, keyed) {
        await staff.setGameLimits(game, { currency, ...limits, ...signature }, keyed);
        setEdits({});
        return msg('The limits are set.');
      },
    });
  }

  return (
    <Form action={msg('Set the limits…')} tone="plain" onSubmit={save}>
      <div class="fields">
        <Select
          label={msg('Game')}
          value={game}
          set={(id) => choose({ game: id, currency })}
          options={games.map(({ id }) => id)}
          name={nameOfGame}
        />
        <CurrencyField value={currency} set={(code) => choose({ game, currency: code })} options={currencies} />
        {BOUNDS.map(([bound, label]) => (
          <AmountField
            label={label}
            value={textOf(bound)}
            set={(text) => setEdits({ ...edits, [name + bound]: text })}
            placeholder={msg("The currency's")}
          />
        ))}
      </div>
    </Form>
  );
}

export function PacePanel({ controls, own }: Controls) {
  const { staff, brand, may } = useDesk();
  const [edit, setEdit] = useState<string>();
  const text = edit ?? String(Number(own(CONTROLS.minRoundMs)));
  const label = msg("Least time between a player's rounds, in ms");

  function save() {
    const minRoundMs = readCount(text, label, 0, HOUR_MS);
    ask({
      name: msg('Set the pace'),
      effects: [
        msg(
          "{minRoundMs, plural, =0 {This switch will put no least time between a player's rounds.} other {A bet that comes within # ms of the same player's last will be refused.}}",
          { minRoundMs },
        ),
        reachOf(brand),
      ],
      async send(signature, keyed) {
        await staff.setPace({ minRoundMs, ...signature }, keyed);
        setEdit(undefined);
        return msg('The pace is set.');
      },
    });
  }

  return (
    <Panel title={msg('Pace')} about={msg("A brand's profile may ask for more time. The longest holds.")}>
      <List
        caption={msg('Paces that are set')}
        empty={msg('No pace is set.')}
        rows={controls.filter(({ control, value }) => control === CONTROLS.minRoundMs && value)}
        columns={[
          { head: msg('Brand'), cell: (row) => row.brand ?? msg('All brands') },
          {
            head: msg('Least time'),
            kind: 'numeric',
            cell: ({ value }) => msg('{ms, number} ms', { ms: Number(value) }),
          },
        ]}
      />
      {may.change && (
        <Form action={msg('Set the pace…')} tone="plain" onSubmit={save}>
          <div class="fields halves">
            <CountField label={label} hint={msg('From 0, which is no limit, to an hour.')} value={text} set={setEdit} />
          </div>
        </Form>
      )}
    </Panel>
  );
}
