/** Every panel reads through `useReading`, so that one refresh renews them all, and the bar knows how old they are. */
import { computed, signal } from '@preact/signals';
import { useEffect, useMemo, useState } from 'preact/hooks';

type Result<Value> = { value: Value } | { error: unknown };

export interface Reading<Value> {
  /** Never the answer to other inputs. */
  result?: Result<Value>;
  /** The result is from before the last refresh. */
  isOld: boolean;
}

interface Progress {
  askedAt: number;
  state: 'waiting' | 'read' | 'failed';
}

const refreshes = signal(0);
const shown = signal<ReadonlyMap<object, Progress>>(new Map());

export function refresh(): void {
  refreshes.value++;
}

/** Of the panels that are on the screen. `since` is when the oldest of them asked. */
export const freshness = computed(() => {
  const all = [...shown.value.values()];
  return {
    isWaiting: all.some(({ state }) => state === 'waiting'),
    failures: all.filter(({ state }) => state === 'failed').length,
    since: all.length === 0 ? undefined : Math.min(...all.map(({ askedAt }) => askedAt)),
  };
});

function note(panel: object, progress?: Progress): void {
  const others = [...shown.peek()].filter(([other]) => other !== panel);
  shown.value = new Map(progress ? [...others, [panel, progress]] : others);
}

export function useReading<Value>(read: () => Promise<Value>, inputs: unknown[] = []): Reading<Value> {
  const question = useMemo(() => ({}), inputs);
  const turn = refreshes.value;
  const [last, setLast] = useState<{ question: object; turn: number; result: Result<Value> }>();

  useEffect(() => {
    let isWanted = true;
    const askedAt = Date.now();
    const end = (state: Progress['state'], result: Result<Value>) => {
      if (!isWanted) return;
      setLast({ question, turn, result });
      note(question, { askedAt, state });
    };
    note(question, { askedAt, state: 'waiting' });
    // The client throws at once for an id that no URL can hold.
    Promise.resolve()
      .then(read)
      .then(
        (value) => end('read', { value }),
        (error: unknown) => end('failed', { error }),
      );
    return () => {
      isWanted = false;
      note(question);
    };
  }, [question, turn]);

  return last?.question === question ? { result: last.result, isOld: last.turn !== turn } : { isOld: false };
}
