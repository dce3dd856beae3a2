import type { Terms } from '@croupier/contracts';
import { decimalsOf, payoutOf, unitsOf, formatAmount } from '@croupier/money';
import Fraction from 'fraction.js';
import { cut, money } from '../ui/format.js';

interface CashOutProps {
  terms: Pick<Terms, 'amount' | 'currency' | 'maxPayout'>;
  multiplier?: string;
  isReady: boolean;
  isSent: boolean;
  onCashOut: () => void;
}

/** It has no hooks, so a caller may call it as a function to keep one element for two kinds of button. */
export function CashOutButton({ terms, multiplier, isReady, isSent, onCashOut }: CashOutProps) {
  const press = (event: Event) => {
    event.preventDefault();
    if (isReady && !isSent) onCashOut();
  };
  return (
    <button class="button go" aria-disabled={!isReady || isSent} onClick={press}>
      {isSent ? 'Cashing out…' : `Cash out ${multiplier === undefined ? '' : prizeOf(terms, multiplier)}`}
    </button>
  );
}

/** An open round's multiplier is cut short, so this is never more than is paid. It goes as fine as the stake does. */
function prizeOf({ amount, currency, maxPayout }: CashOutProps['terms'], multiplier: string): string {
  const prize = payoutOf(unitsOf(amount), new Fraction(multiplier));
  const capped = prize < unitsOf(maxPayout) ? formatAmount(prize, decimalsOf(amount)) : maxPayout;
  const places = Math.min(decimalsOf(amount), decimalsOf(amount.replace(/0+$/, '')) + 2);
  return money(cut(capped, places), currency);
}
