import { signal } from '@preact/signals';
import { launched } from './launched.js';
import { stored } from './storage.js';
import { purse } from './till.js';

const USUAL = 'USD';
const saved = stored('localStorage', 'currency');
const chosen = signal(saved.get());

/** The currency of new bets: the launch's, or else one of those that the player has an account in, if there is any. */
export const currency = {
  get value(): string | undefined {
    const fixed = launched()?.currency;
    if (fixed) return fixed;
    const { currencies } = purse.value;
    return [chosen.value, USUAL].find((code) => code !== undefined && currencies.includes(code)) ?? currencies[0];
  },
  choose(code: string): void {
    saved.set((chosen.value = code));
  },
};
