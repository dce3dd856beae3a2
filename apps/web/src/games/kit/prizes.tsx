import { Table } from '../../ui/data.js';
import { words } from '../../ui/format.js';
import { tintOf } from './tints.js';

/** A row of prizes under a board, with the one that was won marked. */
export function Prizes({
  prizes,
  won,
}: {
  prizes: { multiplier: string; note: string; tint?: string }[];
  won?: number;
}) {
  return (
    <ul class="prizes" aria-label="Prizes">
      {prizes.map(({ multiplier, note, tint = tintOf(multiplier) }, i) => (
        <li aria-current={i === won || undefined} style={{ '--tint': tint }}>
          {multiplier}× <small>{note}</small>
        </li>
      ))}
    </ul>
  );
}

/** A paytable that is just names and multipliers. */
export function NamedPays({ of, pays }: { of: string; pays: Record<string, string> }) {
  const rows = Object.entries(pays).map(([name, multiplier]) => [words(name), `${multiplier}×`]);
  return <Table caption="Paytable" head={[of, 'Pays']} rows={rows} />;
}
