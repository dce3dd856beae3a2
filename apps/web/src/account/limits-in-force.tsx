import { FOR_EVER, type PlayerLimits } from '@croupier/contracts';
import { Table } from '../ui/data.js';
import { moment, money, words } from '../ui/format.js';

export function LimitsInForce({ limits, suspended, excludedUntil }: PlayerLimits) {
  return (
    <>
      {suspended && <p class="alert">The operator has suspended this account.</p>}
      {excludedUntil && (
        <p class="alert">
          Excluded from play {excludedUntil === FOR_EVER ? 'for ever' : `until ${moment(excludedUntil)}`}.
        </p>
      )}
      <Table
        isWide
        caption="Limits"
        empty="No limit is set."
        head={['Limit', 'Amount', 'Remaining', 'Set by', 'Coming change']}
        rows={limits.map(({ kind, period, currency, amount, remaining, setBy, pending }) => [
          `${words(kind)} a ${period}`,
          money(amount, currency),
          money(remaining, currency),
          words(setBy),
          pending
            ? `${pending.amount === null ? 'Removed' : money(pending.amount)} from ${moment(pending.effectiveAt)}`
            : '–',
        ])}
      />
    </>
  );
}
