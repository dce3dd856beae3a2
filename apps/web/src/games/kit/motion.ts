import { useEffect, useRef } from 'preact/hooks';

export const upTo = (length: number) => Array.from({ length }, (_, i) => i);

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

export const clamp = (share: number) => Math.min(1, Math.max(0, share));

export const easeOut = (t: number, power = 3) => 1 - (1 - clamp(t)) ** power;

/** How many of a draw's items are on the board: those that the verifier has read, or else those that are due by `t`. */
export function shownOf(total: number, { t, read }: { t: number; read?: number }): number {
  return Math.min(total, read ?? Math.floor(t * (total + 0.999)));
}

/** For a result that one number decides: the verifier shows all of it or none. */
export function progressOf({ t, read }: { t: number; read?: number }): number {
  return read === undefined ? t : Math.min(1, read);
}

/** Plays a sound each time that `beat` changes while a step is being played out. */
export function useBeat(beat: unknown, t: number, sound: () => void): void {
  const last = useRef(beat);
  useEffect(() => {
    if (last.current !== beat && t < 1) sound();
    last.current = beat;
  }, [beat]);
}
