/**
 * The five events that every round has are most of the database, and their fields' names would be a third of that. So
 * one that has just these fields, in this order, is stored as an array of their values. Stored rows depend on these
 * lists, so they never change: an event with any other field is stored as an object.
 */
const PACKED = new Map(
  Object.entries({
    'croupier.bet.accepted.v1': words(
      'roundId game params amount currency rules scheme settings exclusive entropyBytes maxPayout balance',
    ),
    'croupier.nonce.drawn.v1': words('roundId serverSeedHash nonce'),
    'croupier.round.started.v1': words(
      'playerId game params amount currency rules scheme settings maxPayout serverSeedHash clientSeed nonce idleSeconds',
    ),
    'croupier.round.ended.v1': words('outcome reason bytes draw multiplier fraction payout capped'),
    'croupier.round.settled.v1': words('roundId game rules outcome currency sequence stake payout capped balance'),
  }),
);

/** It is in the column `ref`, and so is left out of the array. */
const IN_REF = 'roundId';

function words(text: string): string[] {
  return text.split(' ');
}

export function pack(type: string, data: unknown, ref: string | undefined): unknown {
  const names = PACKED.get(type);
  if (!names) return data;
  const [fields, values] = [data as Record<string, unknown>, [] as unknown[]];
  let count = 0;
  for (const name in fields) {
    const value = fields[name];
    if (value === undefined) continue;
    if (name !== names[count++] || (name === IN_REF && value !== ref)) return data;
    if (name !== IN_REF) values.push(value);
  }
  return count === names.length ? values : data;
}

/** An array of the wrong length is left as it is, for replay to report. */
export function unpack(type: string, stored: unknown, ref: string | null): unknown {
  const names = PACKED.get(type);
  if (!names || !Array.isArray(stored)) return stored;
  const fields: Record<string, unknown> = {};
  let count = 0;
  for (const name of names) fields[name] = name === IN_REF ? ref : stored[count++];
  return count === stored.length ? fields : stored;
}

/** SQL for a field of an event's data as text, packed or not. `row` is the table's alias, if it needs one. */
export function field(name: string, row = ''): string {
  const prefix = row && `${row}.`;
  const places = [...PACKED].flatMap(([type, names]) => {
    const place = names.filter((each) => each !== IN_REF).indexOf(name);
    return place < 0 ? [] : `WHEN '${type}' THEN ${place}`;
  });
  const named = `${prefix}data->>'${name}'`;
  return places.length === 0
    ? `(${named})`
    : `coalesce(${prefix}data->>CASE ${prefix}type ${places.join(' ')} END, ${named})`;
}
