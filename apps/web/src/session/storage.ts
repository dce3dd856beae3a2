/** A browser may forbid storage. The app then works, and forgets on a reload. */
export function stored(scope: 'localStorage' | 'sessionStorage', name: string) {
  const key = `croupier.${name}`;
  let fallback: string | undefined;
  return {
    get(): string | undefined {
      try {
        return window[scope].getItem(key) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value: string | undefined): void {
      fallback = value;
      try {
        if (value === undefined) window[scope].removeItem(key);
        else window[scope].setItem(key, value);
      } catch {
        // The fallback has it.
      }
    },
  };
}
