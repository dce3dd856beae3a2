import type { Page } from '@croupier/contracts';
import { StreamableFile } from '@nestjs/common';
import { stringify } from 'csv-stringify/sync';
import { AsyncResource } from 'node:async_hooks';
import { Readable } from 'node:stream';

export type Row = Record<string, unknown>;

/** The records that a file asks for at a time. */
export const CSV_PAGE_ITEMS = 200;

/** These hold text that a user chose. The other columns hold numbers, dates and codes. */
const USERS_TEXT = new Set<unknown>(['playerId', 'reference', 'reason', 'walletId']);

/**
 * A spreadsheet runs a cell that starts with one of these, even in quotes, and reads one like 007 or 1e5 as a number.
 * An apostrophe stops both. One that starts with an apostrophe gets another, so that dropping the first is always right.
 * The library's `escape_formulas` does neither of those, and would make text of a negative amount.
 */
const NEEDS_APOSTROPHE = /^[\s=+\-@'.\d＝＋－＠]/u;

/** RFC 4180. */
export function csvRows(columns: string[], rows: Row[], { header = false } = {}): string {
  return stringify(rows, {
    columns,
    header,
    record_delimiter: 'windows',
    cast: {
      boolean: String,
      string: (text, cell) =>
        USERS_TEXT.has(cell.column) && !cell.header
          ? { value: NEEDS_APOSTROPHE.test(text) ? `'${text}` : text, quoted: true }
          : text,
    },
  });
}

export async function* pagesOf<Item>(read: (after?: string) => Promise<Page<Item>>): AsyncGenerator<Page<Item>, void> {
  let page = await read();
  yield page;
  while (page.next !== null) yield (page = await read(page.next));
}

/** A failure on the first page is a problem document. One on a later page cuts the connection, so no short file looks whole. */
export async function csvFile(
  name: string,
  columns: string[],
  pages: AsyncIterator<{ items: Row[] }, void>,
): Promise<StreamableFile> {
  const first = await pages.next();
  // The socket asks for the later pages, outside the request's trace.
  const readNext = AsyncResource.bind(() => pages.next());
  const chunks = async function* () {
    yield csvRows(columns, first.value?.items ?? [], { header: true });
    for (let page = await readNext(); !page.done; page = await readNext()) yield csvRows(columns, page.value.items);
  };
  const headers = { type: 'text/csv; charset=utf-8', disposition: `attachment; filename="${name}.csv"` };
  return new StreamableFile(Readable.from(chunks(), { objectMode: false }), headers);
}
