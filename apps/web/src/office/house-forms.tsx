import type { OperatorClient } from '@croupier/client';
import { CONTROLS, GameLimits, type GameListing, type HouseControl } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { entryOf } from '../games/catalog.js';
import { Card } from '../ui/data.js';
import { AMOUNT_LENGTH, Select, TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { trimmed } from '../ui/format.js';

interface Editing {
  staff: OperatorClient;
  reason?: string;
  onChange: () => void;
}

const BOUNDS = [
  ['minStake', 'Least stake'],
  ['maxStake', 'Greatest stake'],
  ['maxPayout', 'Win cap'],
] as const;
const PACE_LENGTH = 7;

export function GameLimitsForm({
  staff,
  reason,
  onChange,
  games,
  controls,
}: Editing & { games: GameListing[]; controls: HouseControl[] }) {
  const currencies = games[0]?.limits.map(({ currency }) => currency) ?? [];
  const [{ game, currency }, choose] = useState({ game: games[0]?.id ?? '', currency: currencies[0] ?? '' });
  const name = CONTROLS.gameLimits(game, currency);
  const [edits, setEdits] = useState<Record<string, string>>({});
  // A call replaces all three, so those that are set already are sent again.
  const own = GameLimits.safeParse(controls.find(({ control }) => control === name)?.value).data;
  const textOf = (bound: keyof GameLimits) => edits[name + bound] ?? trimmed(own?.[bound] ?? '');

  async function save() {
    const bounds = Object.fromEntries(BOUNDS.map(([bound]) => [bound, textOf(bound).trim() || null]));
    await staff.setGameLimits(game, { currency, ...bounds, reason });
    onChange();
    return 'Saved.';
  }

  return (
    <Card title="A game's limits">
      <Form action="Save the limits" onSubmit={save}>
        <div class="pair">
          <Select
            label="Game"
            value={game}
            set={(id) => choose({ game: id, currency })}
            options={games.map(({ id }) => id)}
            name={(id) => entryOf(id).name}
          />
          <Select
            label="In"
            value={currency}
            set={(code) => choose({ game, currency: code })}
            options={currencies}
            name={String}
          />
        </div>
        <div class="pair">
          {BOUNDS.map(([bound, label]) => (
            <TextField
              label={label}
              value={textOf(bound)}
              set={(text) => setEdits({ ...edits, [name + bound]: text })}
              placeholder="The currency's"
              inputMode="decimal"
              maxLength={AMOUNT_LENGTH}
            />
          ))}
        </div>
      </Form>
    </Card>
  );
}

export function PaceForm({ staff, reason, onChange, minRoundMs }: Editing & { minRoundMs: number }) {
  const [text, setText] = useState(String(minRoundMs));
  async function save() {
    if (!/^\d+$/.test(text.trim())) throw new Error('write the time as a whole number of milliseconds');
    await staff.setPace({ minRoundMs: Number(text), reason });
    onChange();
    return 'Saved.';
  }
  return (
    <Card title="Pace">
      <Form action="Save the pace" onSubmit={save}>
        <TextField
          label="Least time between a player's rounds, in ms"
          hint="From 0, which is no limit, to an hour."
          value={text}
          set={setText}
          inputMode="numeric"
          maxLength={PACE_LENGTH}
        />
      </Form>
    </Card>
  );
}
