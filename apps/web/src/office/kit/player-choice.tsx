import { type Player, PlayerId } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Select, TextField } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { useDesk } from '../desk.js';
import { playerHref } from './cells.js';
import { Read } from './panel.js';
import { useReading } from './refresh.js';

const MAX_ID_LENGTH = 128;

/** For a screen that is about one player. The choice goes into the address, so that it can be linked to. */
export function PlayerChoice({ screen, player }: { screen: string; player: Player }) {
  const desk = useDesk();
  const [{ playerId, brand }, set] = useState(player);
  function show() {
    if (!PlayerId.safeParse(playerId).success) throw new Error(msg("That cannot be a player's id."));
    location.hash = playerHref(screen, { playerId, brand });
  }
  return (
    <section class="card player-choice" aria-label={msg('Choose a player')}>
      <Form action={msg('verb|Show')} tone="plain" onSubmit={show}>
        <div class="fields">
          <TextField
            label={msg('Player id')}
            value={playerId}
            set={(id) => set({ playerId: id, brand })}
            maxLength={MAX_ID_LENGTH}
            required
          />
          {desk.brand === undefined && <BrandField value={brand} set={(id) => set({ playerId, brand: id })} />}
        </div>
      </Form>
    </section>
  );
}

function BrandField(field: { value: string; set: (brand: string) => void }) {
  const { staff } = useDesk();
  return (
    <Read from={useReading(() => staff.brands())}>
      {(brands) => (
        <Select
          {...field}
          label={msg('Brand')}
          options={brands.map(({ id }) => id)}
          name={(one) => brands.find(({ id }) => id === one)?.name ?? one}
        />
      )}
    </Read>
  );
}
