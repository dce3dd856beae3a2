/** A sitting is one tab's play, from its first round. It outlasts a reload. */
import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { stored } from './storage.js';

const MINUTE_MS = 60_000;
const TICK_MS = 5_000;

/** By the server's clock, to find the sitting's rounds; and by the browser's, to time it. */
const firstRoundAt = stored('sessionStorage', 'firstRoundAt');
const savedStart = stored('sessionStorage', 'startedAtMs');
const startedAtMs = signal(savedStart.get());

export const sitting = {
  firstRoundAt: () => firstRoundAt.get(),
  note({ createdAt }: { createdAt: string }): void {
    if (firstRoundAt.get() !== undefined) return;
    firstRoundAt.set(createdAt);
    savedStart.set((startedAtMs.value = String(Date.now())));
  },
  restart(): void {
    firstRoundAt.set(undefined);
    savedStart.set((startedAtMs.value = undefined));
  },
};

export function useTimePlayed(): string {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const minutes = Math.max(0, Math.floor((now - Number(startedAtMs.value ?? now)) / MINUTE_MS));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
