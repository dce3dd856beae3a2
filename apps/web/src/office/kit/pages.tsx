import type { Paging } from '@croupier/client';
import type { Page } from '@croupier/contracts';
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Read } from './panel.js';
import { useReading } from './refresh.js';

const PAGE_ITEMS = 20;
const BRIEF_ITEMS = 8;

interface PagesProps<Answer> {
  read: (paging: Paging) => Promise<Answer>;
  /** All that `read` depends on. A change leads back to the first page. */
  inputs?: unknown[];
  /** For a list that shares its screen with others. */
  isBrief?: boolean;
  children: (page: Answer) => ComponentChildren;
}

/** A list, one page at a time. */
export function Pages<Answer extends Page<unknown>>({ read, inputs = [], isBrief, children }: PagesProps<Answer>) {
  const list = useMemo(() => ({}), inputs);
  const [place, setPlace] = useState({ list, cursors: [] as string[] });
  const cursors = place.list === list ? place.cursors : [];
  const after = cursors.at(-1);
  const page = useReading(() => read({ after, limit: isBrief ? BRIEF_ITEMS : PAGE_ITEMS }), [list, after]);
  const next = page.result && 'value' in page.result ? page.result.value.next : null;
  const turnTo = (others: string[]) => setPlace({ list, cursors: others });
  return (
    <>
      <Read from={page}>{children}</Read>
      {(after !== undefined || next !== null) && (
        <div class="row pager">
          <span class="dim">{msg('Page {number, number}', { number: cursors.length + 1 })}</span>
          <button class="button small" disabled={after === undefined} onClick={() => turnTo(cursors.slice(0, -1))}>
            {msg('Previous page')}
          </button>
          <button class="button small" disabled={next === null} onClick={() => next && turnTo([...cursors, next])}>
            {msg('Next page')}
          </button>
        </div>
      )}
    </>
  );
}
