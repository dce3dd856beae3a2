import { itemsOf, type PlayerClient } from '@croupier/client';
import type { Round } from '@croupier/contracts';
import { decimalsOf, unitsOf } from '@croupier/money';
import Fraction from 'fraction.js';
import { msg } from '../language/messages.js';
import { Amount } from '../ui/amount.js';
import { Card, Table } from '../ui/data.js';
import { currencyName, cut, figure, moment, shortened, signedMoney } from '../ui/format.js';
import { Loaded, useLoad } from '../ui/load.js';
import { type Filter, queryOf } from './filter.js';
import { type Total, totalsOf } from './totals.js';

/** The page adds the rounds up itself, so it must stop somewhere. */
const MOST_ROUNDS = 1_000;

/** `since` is there if older rounds were left out. */
async function addUp(client: PlayerClient, filter: Filter): Promise<{ totals: Total[]; since?: string }> {
  const query = queryOf(filter);
  const rounds: Round[] = [];
  for await (const round of itemsOf((page) => client.rounds({ ...query, ...page }))) {
    if (rounds.length === MOST_ROUNDS) return { totals: totalsOf(rounds), since: rounds.at(-1)?.createdAt };
    rounds.push(round);
  }
  return { totals: totalsOf(rounds) };
}

export function TotalsCard({ client, filter }: { client: PlayerClient; filter: Filter }) {
  const added = useLoad(() => addUp(client, filter), [client]);
  return (
    <Card title={msg('Totals')}>
      <Loaded from={added}>
        {({ totals, since }) => (
          <>
            <Table
              isWide
              caption={msg('Totals by currency')}
              empty={msg('No settled rounds to add up.')}
              head={[msg('Currency'), msg('Rounds'), msg('Staked'), msg('Paid'), msg('Net')]}
              rows={totals.map(rowOf)}
            />
            <p class="dim">
              {since === undefined
                ? msg('These cover every page of the list. Open and refunded rounds are left out.')
                : msg(
                    'These cover only the latest {most, number} rounds of the list, from {time} on. Open and refunded rounds are left out.',
                    { most: MOST_ROUNDS, time: moment(since) },
                  )}
              {totals.some(({ free }) => free > 0) && ` ${msg('The stake of a free round is not counted as yours.')}`}
            </p>
          </>
        )}
      </Loaded>
    </Card>
  );
}

function rowOf({ currency, rounds, free, staked, paid, net }: Total) {
  // Cut by itself, the net could be a cent off the two figures beside it.
  const [out, back] = [shortened(staked, currency), shortened(paid, currency)];
  const difference = cut(new Fraction(back).sub(out), Math.max(decimalsOf(out), decimalsOf(back)));
  return [
    currencyName(currency),
    free > 0 ? msg('{rounds, number} ({free, number} free)', { rounds, free }) : figure(rounds),
    <Amount isBare value={staked} currency={currency} />,
    <Amount isBare value={paid} currency={currency} />,
    <strong class={unitsOf(net) > 0n ? 'good' : undefined}>
      <data value={net} title={signedMoney(net, currency)}>
        {signedMoney(difference)}
      </data>
    </strong>,
  ];
}
