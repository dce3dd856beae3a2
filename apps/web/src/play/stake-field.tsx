import type { Terms } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { currency } from '../session/currency.js';
import { AMOUNT_LENGTH, TextField } from '../ui/fields.js';
import { trimmed } from '../ui/format.js';
import { type Limits, scaledStake, usualStake } from './stake.js';

/** By currency, so that a figure typed for one is never staked in another. It lasts from game to game. */
const typed = new Map<string, string>();

export interface StakeInput {
  limits: Limits;
  text: string;
  set: (text: string) => void;
}

export function useStake(all: Limits[]): StakeInput {
  const [, redraw] = useState('');
  const limits = all.find((own) => own.currency === currency.value) ?? all[0];
  if (!limits) throw new Error('This game takes no currency.');
  return {
    limits,
    text: typed.get(limits.currency) ?? usualStake(limits),
    set(text) {
      typed.set(limits.currency, text);
      redraw(limits.currency + text);
    },
  };
}

/** While a round is `inPlay`, the field shows its stake, which may be from before a reload. */
export function StakeField({ label, stake, inPlay }: { label: string; stake: StakeInput; inPlay?: Terms }) {
  const { limits, set } = stake;
  const text = inPlay ? trimmed(inPlay.amount) : stake.text;
  return (
    <TextField
      label={`${label} (${(inPlay ?? limits).currency})`}
      value={text}
      set={set}
      inputMode="decimal"
      maxLength={AMOUNT_LENGTH}
    >
      <button
        type="button"
        class="button icon-only"
        aria-label="½: halve the stake"
        onClick={() => set(scaledStake(text, 'half', limits))}
      >
        ½
      </button>
      <button
        type="button"
        class="button icon-only"
        aria-label="2×: double the stake"
        onClick={() => set(scaledStake(text, 'double', limits))}
      >
        2×
      </button>
    </TextField>
  );
}
