import type { Terms } from '@croupier/onchain';
import Fraction from 'fraction.js';
import { Card, Facts, Table } from '../ui/data.js';
import { count, cut, money, percent, times } from '../ui/format.js';
import type { ChainSeat } from './chain-seat.js';
import { chanceAfter, coins, edgeOf, fromBps, rungsOf } from './figures.js';

export function Rules() {
  return (
    <Card title="Rules">
      <ul class="rules">
        <li>The board comes from a secret that the house committed to first, and a random word from Chainlink.</li>
        <li>Each pick is a transaction, and cannot be taken back. The house answers once its block is final.</li>
        <li>The house takes your stake only by proving the mine. If it answers late, it pays the game's top prize.</li>
        <li>Cash out after any gem, with no need of the house. After a day with no move, anyone can end the game.</li>
        <li>This server's limits and self-exclusion do not reach the contract, which has had no outside audit.</li>
      </ul>
    </Card>
  );
}

export function Paytable({ terms, mines, opened }: { terms: Terms; mines: number; opened: number }) {
  let reach = new Fraction(1);
  const rows = rungsOf(terms, mines).map((bps, before) => {
    reach = reach.mul(chanceAfter(before, terms, mines));
    const odds = reach.gte('0.0001') ? percent(reach) : `1 in ${money(cut(reach.inverse(), 0))}`;
    return [before + 1, odds, `${money(fromBps(bps))}×`];
  });
  return (
    <Card title="Paytable">
      <Table caption="Paytable" head={['Gems', 'Chance', 'Pays']} rows={rows} marked={opened - 1} />
    </Card>
  );
}

const duration = (seconds: number) =>
  seconds % 3_600 === 0 ? count(seconds / 3_600, 'hour') : count(Math.floor(seconds / 60), 'minute');

export function ContractTerms({ seat: { terms, currency, contract } }: { seat: ChainSeat }) {
  return (
    <Card title="The contract">
      <Facts
        of={{
          'House edge': percent(edgeOf(terms)),
          Stakes: `${coins(terms.minStake)} to ${coins(terms.maxStake, currency)}`,
          'Win cap': times(fromBps(terms.winCapBps)),
          'Refund if no word in': duration(terms.wordSeconds),
          'House must answer in': duration(terms.answerSeconds),
          Address: <code>{contract.address}</code>,
        }}
      />
      <p class="dim">A game that reaches the cap ends there. Gas is extra.</p>
    </Card>
  );
}
