import Fraction from 'fraction.js';
import { useEffect, useRef } from 'preact/hooks';
import { Egg, Flame } from '../../art/arcade.js';
import { Picture } from '../../art/picture.js';
import { sounds } from '../../sound/sounds.js';
import { classes } from '../../ui/classes.js';
import { times } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { type Difficulty, DifficultyOptions } from '../kit/difficulty.js';
import { CASH_OUT_RULE, type Climb, ClimbStats, footOf, LadderTable, returnOf } from '../kit/ladder.js';
import { upTo, useBeat } from '../kit/motion.js';
import './dragon-tower.css';

type State = Climb & { picks: number[]; levels: number };
type Tables = Record<string, { eggs: number; tiles: number }>;

const LEVELS = 9;

function towerOf({ difficulty }: Difficulty, tables: Tables) {
  const { eggs = 1, tiles = 2 } = tables[difficulty] ?? {};
  return { eggs, tiles, chance: new Fraction(eggs, tiles) };
}

export default defineGame<Difficulty, State, { eggs: number[][] }, Tables>({
  rules: [
    'Climb nine levels by picking a tile on each. The harder the tower, the fewer of its tiles hide an egg.',
    'An egg raises the prize. Fire takes the stake.',
    CASH_OUT_RULE,
  ],
  defaults: { difficulty: 'medium' },
  cashesOut: true,
  durationMs: ({ state }) => (state.picks.length > state.levels ? 500 : state.picks.length > 0 ? 120 : 0),
  meaning({ eggs }, index) {
    const level = Math.floor(index / (eggs[0]?.length ?? 1));
    return `Level ${level + 1}: an egg under tile ${(eggs.flat()[index] ?? 0) + 1}`;
  },
  Options: DifficultyOptions,
  Paytable: ({ params, paytables, settings }) => (
    <LadderTable
      step="Levels"
      chances={upTo(LEVELS).map(() => towerOf(params, paytables).chance)}
      settings={settings}
    />
  ),

  Board({ params, paytables, settings, scene, t, seen, read, controls }) {
    const { eggs, tiles, chance } = towerOf(params, paytables);
    const { picks = [], levels = 0 } = scene?.state ?? {};
    useBeat(picks.length, t, () => (picks.length > levels ? sounds.explosion() : sounds.climb(3 * levels)));
    const eggsOn = (level: number) =>
      t === 1 ? scene?.draw?.eggs[level]?.filter((_, i) => level * eggs + i < (read ?? Infinity)) : undefined;
    const active = controls?.offers.length ? picks.length : undefined;

    // The keyboard's place climbs with the player.
    const tower = useRef<HTMLDivElement>(null);
    useEffect(() => {
      if (tower.current?.contains(document.activeElement))
        tower.current.querySelector<HTMLElement>('.active .tile')?.focus();
    }, [active]);

    function tileOf(level: number, tile: number) {
      const isPicked = picks[level] === tile;
      const holds = isPicked ? (level < levels ? 'egg' : 'fire') : eggsOn(level)?.includes(tile) ? 'egg' : undefined;
      return (
        <button
          type="button"
          class={classes('tile', { open: holds, faint: holds && !isPicked && read === undefined, picked: isPicked })}
          aria-label={`Level ${level + 1}, tile ${tile + 1}${holds ? `: ${holds}` : ''}`}
          aria-disabled={level !== active}
          tabIndex={level === active ? 0 : -1}
          onClick={() => level === active && controls?.act({ type: 'pick', tile })}
        >
          {holds && <Picture>{holds === 'egg' ? <Egg /> : <Flame />}</Picture>}
        </button>
      );
    }

    return (
      <>
        <div class="tower" ref={tower}>
          {upTo(LEVELS).map((level) => (
            <div class={classes('tower-level', { active: level === active })}>
              <small>{times(returnOf(settings).div(chance.pow(level + 1)))}</small>
              {upTo(tiles).map((tile) => tileOf(level, tile))}
            </div>
          ))}
        </div>
        <ClimbStats climb={seen ?? footOf(settings, chance)} />
      </>
    );
  },
});
