/** RFC 4180, for figures and for text that users chose. */

type Cell = string | number | null;

/** The columns whose text is a user's. All others hold numbers, dates and codes. */
const USERS_TEXT = ['playerId'];

/**
 * A spreadsheet runs a cell that starts with one of these, even in quotes, and reads one like 007 or 1e5 as a number.
 * An apostrophe stops both. One that starts with an apostrophe gets another, so that dropping the first is always right.
 */
const NEEDS_APOSTROPHE = /^[\s=+\-@'.\d＝＋－＠]/u;

function cellOf(column: string, value: Cell): string {
  if (value === null || !USERS_TEXT.includes(column)) return String(value ?? '');
  const text = String(value);
  return `"${NEEDS_APOSTROPHE.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;
}

export function csvRows<Column extends string>(
  columns: readonly Column[],
  rows: readonly Record<Column, Cell>[],
): string {
  return rows.map((row) => `${columns.map((column) => cellOf(column, row[column])).join()}\r\n`).join('');
}
