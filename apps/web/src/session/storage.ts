import { signal } from '@preact/signals';
import type { ZodType } from 'zod';

type Scope = 'localStorage' | 'sessionStorage';

let prefix = 'croupier.';

/** From now on, nothing that is stored is shared with a page that gave another name, or none. */
export function keepStorageApart(name: string): void {
  prefix = `croupier/${name}/`;
}

/** A browser may forbid storage. The app then works, and forgets on a reload. */
export function stored(scope: Scope, name: string) {
  const key = () => prefix + name;
  let fallback: string | undefined;
  return {
    get(): string | undefined {
      try {
        return window[scope].getItem(key()) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value: string | undefined): void {
      fallback = value;
      try {
        if (value === undefined) window[scope].removeItem(key());
        else window[scope].setItem(key(), value);
      } catch {
        // The fallback has it.
      }
    },
  };
}

/** A stored value that has a shape. One of another shape, as an older app may have left, is as good as none. */
export function remembered<Value>(scope: Scope, name: string, shape: ZodType<Value>) {
  const text = stored(scope, name);
  return {
    get(): Value | undefined {
      try {
        return shape.parse(JSON.parse(text.get() ?? ''));
      } catch {
        return undefined;
      }
    },
    set: (value: Value | undefined) => text.set(JSON.stringify(value)),
  };
}

/** A choice that outlasts the visit. A component that reads it is drawn again when it changes. */
export function preference<Value>(name: string, shape: ZodType<Value>, usual: Value) {
  const saved = remembered('localStorage', name, shape);
  const chosen = signal(saved.get() ?? usual);
  return {
    get value(): Value {
      return chosen.value;
    },
    choose: (value: Value) => saved.set((chosen.value = value)),
  };
}
