import Fraction from 'fraction.js';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { sounds } from '../../sound/sounds.js';
import { Facts } from '../../ui/data.js';
import { times } from '../../ui/format.js';
import { Icon } from '../../ui/icon.js';
import type { Scene } from '../game-ui.js';
import { useBeat } from '../kit/motion.js';
import { type Machine, Reels } from './reels.js';
import { cellsOf, locate, type SlotDraw, type Spin, spinAt } from './slot.js';
import { nameIn } from './symbol.js';
import './slots.css';

/** Shares of a spin: when the first reel stops, the gap to each next, and when the wins light up. */
const [FIRST_STOP, STOP_GAP, WINS_AT] = [0.22, 0.09, 0.66];
const MOST_WINS_NAMED = 4;

interface SlotBoardProps extends Machine {
  scene?: Scene<unknown, SlotDraw>;
  t: number;
  read?: number;
  /** What stands above the reels, given the spin that is on them. The paid spin is 0. */
  banner?: (index: number) => ComponentChildren;
}

export function SlotBoard({ scene, t, read, banner, ...machine }: SlotBoardProps) {
  const draw = scene?.draw;
  const [reviewed, setReviewed] = useState<number>();
  useEffect(() => setReviewed(undefined), [draw]);
  const { index, part, known } = placeIn(draw, t, read, reviewed);
  const spin = draw?.spins[index];
  const stopped = Math.min(machine.heights.length, Math.max(0, Math.floor((part - FIRST_STOP) / STOP_GAP) + 1));
  const showsWins = part >= WINS_AT && known === undefined;
  useBeat(stopped, t, sounds.thud);
  useBeat(showsWins, t, () => showsWins && spin?.wins.length && sounds.climb(index));

  const played = draw?.spins.slice(0, showsWins ? index + 1 : index) ?? [];
  const isComplete = draw !== undefined && played.length === draw.spins.length;
  const won = isComplete ? draw.multiplier : played.reduce((sum, { pays }) => sum.add(pays), new Fraction(0));
  const canReview = t === 1 && read === undefined && draw !== undefined && draw.spins.length > 1;
  return (
    <>
      {banner?.(index)}
      <Reels {...machine} spin={spin} stopped={stopped} known={known} showsWins={showsWins} />
      <p class="caption">{showsWins && spin && describe(spin, machine)}</p>
      <Facts
        look="stats"
        of={{
          Spin: spinName(draw?.spins ?? [], index, played),
          'Wins pay': `×${spin?.multiplier ?? 1}`,
          Won: times(won),
        }}
      />
      {scene?.capped && isComplete && <p class="badge slot-cap">Capped: the cap set this prize, not the reels</p>}
      {canReview && (
        <div class="row">
          <button
            type="button"
            class="button"
            aria-disabled={index === 0}
            onClick={() => setReviewed(Math.max(0, index - 1))}
          >
            <Icon name="back" /> Earlier spin
          </button>
          <button
            type="button"
            class="button"
            aria-disabled={isComplete}
            onClick={() => setReviewed(isComplete ? index : index + 1)}
          >
            Later spin <Icon name="next" />
          </button>
        </div>
      )}
    </>
  );
}

function placeIn(
  draw: SlotDraw | undefined,
  t: number,
  read?: number,
  reviewed?: number,
): { index: number; part: number; known?: number } {
  if (!draw) return { index: 0, part: 1 };
  if (read === undefined) return t === 1 && reviewed !== undefined ? { index: reviewed, part: 1 } : spinAt(draw, t);
  const { index, within, of } = locate(draw, read - 1);
  const spin = draw.spins[index];
  const cellsEach = spin ? cellsOf(spin).length / of : 1;
  return { index, part: 1, known: within + 1 < of ? (within + 1) * cellsEach : undefined };
}

/** Free spins are counted against those awarded so far, which gives no retrigger away. */
function spinName(spins: Spin[], index: number, played: Spin[]): string {
  if (spins[index]?.type === 'special') return 'Special';
  const free = spins.slice(1, index + 1).filter(({ type }) => type !== 'special').length;
  return free === 0 ? 'Paid' : `${free} of ${played.reduce((sum, { freeSpins = 0 }) => sum + freeSpins, 0)}`;
}

function describe({ wins, freeSpins }: Spin, { theme }: Machine): string {
  const named = wins
    .slice(0, MOST_WINS_NAMED)
    .map(({ count, symbol, pays }) => `${count} ${nameIn(theme, symbol)} ${times(pays)}`);
  const more = wins.length - named.length;
  return [freeSpins && `${freeSpins} free spins!`, ...named, more > 0 && `${more} more`].filter(Boolean).join(' · ');
}
