import { isProblem, type NewBet } from '@croupier/client';
import type { Round } from '@croupier/contracts';
import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { GameUi } from '../games/game-ui.js';
import { msg } from '../language/messages.js';
import { acknowledgeRealityCheck, breakLeftMs, isRealityCheckDue } from '../session/reality-check.js';
import { purse } from '../session/till.js';
import { Amount } from '../ui/amount.js';
import { Facts } from '../ui/data.js';
import { useNow } from '../ui/now.js';
import { AutobetFields, useTypedPlan } from './autobet/autobet-fields.js';
import { Autobet, type Autoplayer } from './autobet/autobet.js';
import { readPlan } from './autobet/plan.js';
import { betOf, type Choices } from './choices.js';
import { Dock } from './dock.js';
import { FreeRoundsStrip } from './free/free-rounds-strip.js';
import { isActive, reloadGrants } from './free/grants.js';
import { type Job, MainButton } from './main-button.js';
import { isTooSoon } from './pace.js';
import { RealityCheckDialog } from './reality-check-dialog.js';
import { StakeField } from './stake-field.js';
import { readSpread } from './stake.js';
import type { LiveTerms } from './terms.js';

interface BetPanelProps {
  terms: LiveTerms;
  ui: GameUi;
  choices: Choices;
  autobet: Autobet;
  seat: Autoplayer & { error: Signal<unknown> };
  /** What the main button does while a round has the seat. Without a job, it bets. */
  job?: Job;
  betLabel: string;
  onBet: (bet: NewBet) => void;
  /** The round whose stake and options are on show. */
  inPlay?: Round;
  /** The options cannot be changed. The stake can whenever a bet can be placed. */
  isLocked: boolean;
  /** Shown under the main button. */
  children?: ComponentChildren;
}

/** It stops when the player leaves the game, or turns to another currency. */
export function useAutobet(currency: string): Autobet {
  const [autobet] = useState(() => new Autobet());
  useEffect(() => () => autobet.stop(), [currency]);
  return autobet;
}

/** Every way to stake money in a game goes through here. */
export function BetPanel(props: BetPanelProps) {
  const { terms, ui, choices, autobet, seat, job, inPlay, isLocked, children } = props;
  const { listing } = terms;
  const { limits, free } = choices;
  const { realityCheck } = listing.profile;
  const [wantsAuto, setAuto] = useState(false);
  const [, redraw] = useState(0);
  const typedPlan = useTypedPlan(listing.id, limits.currency);
  useNow(1_000);

  const error = seat.error.value;
  useEffect(() => void (isProblem(error, 'free_rounds_unavailable') && reloadGrants()), [error]);
  const isFreeSpent = free.chosen !== undefined && !isActive(free.chosen);
  const isFreeOver = isFreeSpent && !job && !purse.value.hasUnseen;

  const offersAuto = !free.chosen && listing.profile.autobet && (!ui.hasMoves || ui.autoplay !== undefined);
  const isAuto = offersAuto && wantsAuto;
  const progress = autobet.progress.value;
  const [isCheckDue, breakMs] = [isRealityCheckDue(realityCheck), breakLeftMs(realityCheck)];
  const mustStop = isCheckDue || breakMs > 0 || terms.haveChanged || !offersAuto;
  useEffect(() => void (mustStop && autobet.stop()), [mustStop]);

  function bet() {
    const chosen = betOf(listing, ui, choices);
    seat.error.value = 'fault' in chosen ? chosen.fault : undefined;
    if ('fault' in chosen) return;
    if (!isAuto) return props.onBet(chosen);
    const start = async () => autobet.start(seat, chosen, readPlan(typedPlan[0], limits), limits);
    start().catch((error: unknown) => (seat.error.value = error));
  }

  function currentJob(): Job {
    // A bet that rides at a table can always be cashed out by hand.
    if (progress && !(job?.kind === 'cashout' && listing.shared))
      return progress.isStopping
        ? { kind: 'other', label: msg('Stopping…') }
        : { kind: 'other', label: stopLabel(progress), press: stop };
    if (job) return job;
    // A player who is tapping through free rounds must not run on into a stake of their own.
    if (isFreeSpent)
      return { kind: 'other', label: msg('Play with your own money'), press: isFreeOver ? leaveFree : undefined };
    if (terms.haveChanged) return { kind: 'other', label: msg('Accept the new terms'), press: accept };
    if (breakMs > 0)
      return { kind: 'other', label: msg('Break: {seconds} s left', { seconds: Math.ceil(breakMs / 1_000) }) };
    const label = (
      <>
        {isAuto ? msg('Start autobet') : free.chosen ? msg('Play a free round') : props.betLabel}
        {total && <small aria-hidden="true"> · {total}</small>}
      </>
    );
    return { kind: 'bet', label, press: isTooSoon(listing) || isCheckDue ? undefined : bet };
  }
  const stop = () => autobet.stop();
  const leaveFree = () => {
    seat.error.value = undefined;
    free.choose(undefined);
  };
  const accept = () => {
    seat.error.value = undefined;
    terms.accept();
  };
  const acknowledge = () => {
    acknowledgeRealityCheck(realityCheck);
    redraw(Date.now());
  };

  const params = inPlay?.params ?? choices.params;
  const chips = ui.spread && readSpread(ui.spread(params), limits);
  const total = chips && 'amount' in chips && <Amount value={chips.amount} currency={limits.currency} />;
  const isRunning = progress !== undefined;
  const stakeIsLocked = isRunning || free.chosen !== undefined || (job !== undefined && !ui.overlaps);
  return (
    <form class="bet-panel" aria-label={msg('noun|Bet')} onSubmit={(event) => event.preventDefault()}>
      {offersAuto && (
        <fieldset class="tabs" disabled={isRunning}>
          <button type="button" aria-pressed={!isAuto} onClick={() => setAuto(false)}>
            {msg('Manual')}
          </button>
          <button type="button" aria-pressed={isAuto} onClick={() => setAuto(true)}>
            {msg('Auto')}
          </button>
        </fieldset>
      )}
      {ui.Options && (
        <fieldset class="stack options" disabled={isLocked || isRunning}>
          <ui.Options {...listing} listing={listing} params={params} set={choices.setParams} />
        </fieldset>
      )}
      {isAuto && (
        <fieldset class="stack" disabled={isRunning}>
          <AutobetFields typed={typedPlan} climbs={ui.autoplay !== undefined} />
        </fieldset>
      )}
      {chips && <Facts of={{ [msg('Total stake')]: total || '–' }} />}
      <Dock
        error={error}
        offer={<FreeRoundsStrip free={free} isOver={isFreeOver} isLocked={isRunning || job !== undefined} />}
        stake={
          <StakeField
            choices={choices}
            isChip={ui.spread !== undefined}
            isLocked={stakeIsLocked}
            inPlay={ui.spread ? undefined : inPlay}
          />
        }
      >
        <MainButton {...currentJob()} />
      </Dock>
      {isAuto && (
        <p class="autobet-status dim" role="status">
          {autobet.ending.value}
          {isRunning && job?.kind === 'cashout' && listing.shared && (
            <button type="button" class="button" onClick={stop}>
              {stopLabel(progress)}
            </button>
          )}
        </p>
      )}
      {children}
      {isCheckDue && !job && !isRunning && (
        <RealityCheckDialog currency={limits.currency} onAcknowledge={acknowledge} />
      )}
    </form>
  );
}

const stopLabel = ({ played, count }: { played: number; count: number }) =>
  msg('Stop autobet · {played, number} of {count, number}', { played, count });
