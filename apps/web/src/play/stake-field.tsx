import type { Terms } from '@croupier/contracts';
import { msg } from '../language/messages.js';
import { AMOUNT_LENGTH, TextField } from '../ui/fields.js';
import { currencyName } from '../ui/format.js';
import { asTyped } from '../ui/typed-number.js';
import type { Choices } from './choices.js';
import { useHotkeys } from './hotkeys.js';
import { scaledStake } from './stake.js';

interface StakeProps {
  choices: Pick<Choices, 'limits' | 'stake' | 'setStake'>;
  isChip?: boolean;
  isLocked: boolean;
  /** While a round is in play, the field shows its stake, which may be from before a reload. */
  inPlay?: Pick<Terms, 'amount' | 'currency'>;
}

export function StakeField({ choices: { limits, stake, setStake }, isChip, isLocked, inPlay }: StakeProps) {
  const half = () => setStake(scaledStake(stake, 'half', limits));
  const double = () => setStake(scaledStake(stake, 'double', limits));
  useHotkeys(isLocked ? {} : { a: half, s: double, d: () => setStake(asTyped(limits.minStake)) });
  const currency = currencyName((inPlay ?? limits).currency);
  return (
    <fieldset class="stake" disabled={isLocked}>
      <TextField
        label={isChip ? msg('Chip ({currency})', { currency }) : msg('Stake ({currency})', { currency })}
        value={inPlay ? asTyped(inPlay.amount) : stake}
        set={setStake}
        inputMode="decimal"
        maxLength={AMOUNT_LENGTH}
      >
        <button type="button" class="button icon-only" aria-label={msg('½: halve the stake')} onClick={half}>
          ½
        </button>
        <button type="button" class="button icon-only" aria-label={msg('2×: double the stake')} onClick={double}>
          2×
        </button>
      </TextField>
    </fieldset>
  );
}
