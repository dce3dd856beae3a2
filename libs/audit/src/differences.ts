import { dequal } from 'dequal/lite';
import { show } from './findings.js';

type Fields = Readonly<Record<string, unknown>>;

/** Each field of `expected` that `recorded` has otherwise, in words; undefined if there is none. */
export function differences(recorded: Fields, expected: Fields): string | undefined {
  const faults: string[] = [];
  for (const name in expected) {
    if (!dequal(recorded[name], expected[name]))
      faults.push(`${name} is ${show(recorded[name])}, not ${show(expected[name])}`);
  }
  return faults.length > 0 ? faults.join('; ') : undefined;
}
