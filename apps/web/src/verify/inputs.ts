import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

export const SEED_LENGTH = 1_024;
export const NUMBER_LENGTH = 16;

export interface InputsProps {
  /** The game. */
  id: string;
  query: URLSearchParams;
  /** The field that chooses it. */
  picker: ComponentChildren;
}

/** A form's text fields, which start as the link has them. `given` are those that are not empty. */
export function useInputs<Name extends string>(blank: Record<Name, string>, query: URLSearchParams) {
  const linked = Object.entries<string>(blank).map(([name, otherwise]) => [name, query.get(name) ?? otherwise]);
  const [fields, setFields] = useState(Object.fromEntries(linked) as Record<Name, string>);
  return {
    fields,
    given: Object.fromEntries(Object.entries<string>(fields).filter(([, value]) => value !== '')),
    bound: (name: Name) => ({ value: fields[name], set: (value: string) => setFields({ ...fields, [name]: value }) }),
  };
}
