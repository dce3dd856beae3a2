import type { ComponentChildren } from 'preact';

export interface Column<Row> {
  head: string;
  cell: (row: Row) => ComponentChildren;
  /** Figures stand to the right, and a sentence takes the room that is left. */
  kind?: 'numeric' | 'sentence' | 'actions';
}

interface ListProps<Row> {
  caption: string;
  empty: string;
  rows: readonly Row[];
  /** A column that is `false` is left out. */
  columns: (Column<Row> | false)[];
}

/** A table. On a phone each row becomes a block of labelled values. */
export function List<Row>({ caption, empty, rows, columns }: ListProps<Row>) {
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  const present = columns.filter((column) => column !== false);
  return (
    <div class="table wide list" role="group" aria-label={caption} tabIndex={0}>
      <table>
        <caption class="unseen">{caption}</caption>
        <thead>
          <tr>
            {present.map(({ head, kind }) => (
              <th scope="col" class={kind}>
                {kind === 'actions' ? <span class="unseen">{head}</span> : head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {present.map(({ head, kind, cell }) => (
                <td data-label={head} class={kind}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
