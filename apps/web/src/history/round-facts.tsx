import type { Round } from '@croupier/contracts';
import { msg } from '../language/messages.js';
import { ownStakeOf } from '../session/purse.js';
import { Card, Facts } from '../ui/data.js';
import { figure, moment, money, signedMoney } from '../ui/format.js';
import { UNSETTLED } from './rounds-table.js';
import { drawOf, optionsOf } from './summary.js';
import { netOf } from './totals.js';

/** Every amount to its last digit, where other pages show cents. */
export function RoundFacts({ round }: { round: Round }) {
  const { status, amount, totalStake, multiplier, payout, capped, currency, balance } = round;
  const exact = (value: string) => money(value, currency);
  return (
    <Card title={msg('Exact amounts')}>
      <Facts
        of={{
          [msg('Placed')]: moment(round.createdAt),
          [msg('Status')]: status === 'settled' ? undefined : UNSETTLED[status],
          [msg('Options')]: optionsOf(round),
          [msg('noun|Draw')]: drawOf(round),
          [msg('Opening stake')]: amount === totalStake ? undefined : exact(amount),
          [round.freeRoundsId ? msg('Free stake, funded by the house') : msg('Stake')]: exact(totalStake),
          [amount === totalStake ? msg('Multiplier') : msg('Multiplier of the opening stake')]:
            status === 'settled' && multiplier !== null ? `${figure(multiplier)}×` : undefined,
          ...(payout !== null && {
            [capped ? msg('Payout, at the win cap') : msg('Payout')]: exact(payout),
            [msg('Net')]: signedMoney(netOf(ownStakeOf(round), payout), currency),
            [msg('Balance after')]: exact(balance),
          }),
        }}
      />
    </Card>
  );
}
