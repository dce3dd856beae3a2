import type { Round } from '@croupier/contracts';
import type { ComponentChildren } from 'preact';
import { entryOf } from '../games/catalog.js';
import { msg } from '../language/messages.js';
import { isWin } from '../play/result.js';
import { href } from '../shell/location.js';
import { Amount } from '../ui/amount.js';
import { Table } from '../ui/data.js';
import { moment, money, times } from '../ui/format.js';

export const UNSETTLED = { pending: msg('round|Pending'), open: msg('round|Open'), void: msg('round|Void') };
export const MONEY_HEAD = [msg('Stake'), msg('Multiplier'), msg('Payout')];

export function moneyCells(round: Round, isExact = false) {
  const { status, totalStake, multiplier, payout, currency, freeRoundsId } = round;
  const show = (value: string) => (isExact ? money(value, currency) : <Amount value={value} currency={currency} />);
  return [
    freeRoundsId ? (
      <>
        <span class="badge">{msg('stake|Free')}</span> {show(totalStake)}
      </>
    ) : (
      show(totalStake)
    ),
    status === 'settled' ? times(multiplier ?? '0') : UNSETTLED[status],
    <span class={isWin(round) ? 'good' : 'dim'}>{payout === null ? '–' : show(payout)}</span>,
  ];
}

/** To the round's page or, until it has ended, to its board. */
export function RoundLink({ round: { id, game, payout }, label }: { round: Round; label: string }) {
  if (payout === null) return <a href={href(`play/${game}`)}>{msg('Resume')}</a>;
  return <a href={href('round', { id })}>{label}</a>;
}

interface RoundsProps {
  rounds: Round[];
  /** For a list that is part of a proof. Its amounts are exact. */
  link?: (round: Round) => ComponentChildren;
}

export function RoundsTable({ rounds, link }: RoundsProps) {
  return (
    <Table
      isWide
      caption={msg('Rounds')}
      empty={msg('No rounds yet.')}
      head={[msg('Game'), msg('Round'), ...MONEY_HEAD, msg('Time')]}
      rows={rounds.map((round) => [
        entryOf(round.game).name,
        link ? link(round) : <RoundLink round={round} label={msg('Verify')} />,
        ...moneyCells(round, link !== undefined),
        moment(round.createdAt),
      ])}
    />
  );
}
