import { z } from 'zod';

/** A line of a paytable: multipliers as decimal text, with spaces between. */
export function row(multipliers: string): readonly string[] {
  return multipliers.split(' ');
}

export type Rows = Readonly<Partial<Record<number, readonly string[]>>>;

export function namesOf<Name extends string>(table: Record<Name, unknown>): Name[] {
  return Object.keys(table) as Name[];
}

/** An option that picks one of a table's entries. */
export function oneOf<Name extends string>(table: Record<Name, unknown>): z.ZodType<Name> {
  return z.enum(namesOf(table));
}

/** A table of pays with its figures as text, as the API gives every multiplier. */
export function asText(table: Partial<Record<string, Partial<Record<number, number>>>>, unit = 1) {
  const rowOf = (pays = {}) => Object.entries<number>(pays).map(([count, pay]) => [count, String(pay / unit)] as const);
  return Object.fromEntries(Object.entries(table).map(([name, pays]) => [name, Object.fromEntries(rowOf(pays))]));
}
