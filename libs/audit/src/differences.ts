import { dequal } from 'dequal/lite';
import { show } from './findings.js';

/** Each field of `expected` that `recorded` has otherwise, in words; undefined if there is none. */
export function differences(recorded: object, expected: object): string | undefined {
  const fields = new Map<string, unknown>(Object.entries(recorded));
  const faults = Object.entries(expected).flatMap(([name, value]) =>
    dequal(fields.get(name), value) ? [] : `${name} is ${show(fields.get(name))}, not ${show(value)}`,
  );
  return faults.length > 0 ? faults.join('; ') : undefined;
}
