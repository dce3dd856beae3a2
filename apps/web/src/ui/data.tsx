import type { ComponentChildren } from 'preact';

interface TableProps {
  caption: string;
  head: ComponentChildren[];
  rows: ComponentChildren[][];
  /** The row that is in force. */
  marked?: number;
  empty?: string;
}

/** It scrolls inside its own frame, which must then take the focus for a keyboard to scroll it. */
export function Table({ caption, head, rows, marked, empty = 'Nothing yet.' }: TableProps) {
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  return (
    <div class="table" role="group" aria-label={caption} tabIndex={0}>
      <table>
        <caption class="unseen">{caption}</caption>
        <thead>
          <tr>
            {head.map((cell) => (
              <th scope="col">{cell}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr aria-current={row === marked || undefined}>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Names and their values: as a list, or side by side as `stats`. An undefined value is left out. */
export function Facts({ of, look = 'facts' }: { of: Record<string, ComponentChildren>; look?: 'facts' | 'stats' }) {
  const known = Object.entries(of).filter(([, value]) => value !== undefined);
  return (
    <dl class={look}>
      {known.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
