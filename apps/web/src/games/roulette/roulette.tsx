import { useState } from 'preact/hooks';
import { classes } from '../../ui/classes.js';
import { money, words } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { amountOn, ClearOptions, lacksChips, type Layout, placer, spreadOf, Stack } from '../kit/layout.js';
import { progressOf, upTo } from '../kit/motion.js';
import { NamedPays } from '../kit/prizes.js';
import { RouletteWheel } from './roulette-wheel.js';
import { INSIDE_BETS, type InsideBet, type Spot, spotsCovering } from './spots.js';
import './roulette.css';

type Tables = { pays: Record<string, string>; spots: Record<string, number[]> };

/** A spot's place on the cloth: its first cell and its span along the twelve rows, then the same across them. */
type Area = [along: number, length: number, across: number, width: number];

const OUTSIDE: [spot: string, label: string, Area][] = [
  ...upTo(3).map((i): [string, string, Area] => [`column${i + 1}`, `Col ${i + 1}`, [14, 1, i + 3, 1]]),
  ...upTo(3).map((i): [string, string, Area] => [
    `dozen${i + 1}`,
    `${12 * i + 1}–${12 * i + 12}`,
    [4 * i + 2, 4, 2, 1],
  ]),
  ...Object.entries({ low: '1–18', even: 'Even', red: 'Red', black: 'Black', odd: 'Odd', high: '19–36' }).map(
    ([spot, label], i): [string, string, Area] => [spot, label, [2 * i + 2, 2, 1, 1]],
  ),
];

const areaOf = (number: number): Area =>
  number === 0 ? [1, 1, 3, 3] : [Math.ceil(number / 3) + 1, 1, ((number - 1) % 3) + 3, 1];

const styleOf = ([along, length, across, width]: Area) => ({
  '--along': `${along} / span ${length}`,
  '--across': `${across} / span ${width}`,
  '--across-reversed': `${7 - across - width} / span ${width}`,
});

export default defineGame<Layout<Spot>, unknown, { pocket: number }, Tables>({
  rules: [
    'The wheel has 37 pockets, with one zero. Put chips on as many spots as you like.',
    'For a split, street, corner or six line, choose it above the cloth, then tap its numbers until the chip goes down.',
    'A spot pays 36 over the count of numbers that it covers. On a zero, the outside bets lose.',
  ],
  defaults: { bets: [] },
  verb: 'Spin',
  spread: spreadOf,
  lacks: lacksChips,
  durationMs: () => 2_900,
  meaning: ({ pocket }) => `Pocket ${pocket}`,
  Options: ClearOptions,
  Paytable: ({ paytables }) => <NamedPays of="Bet" pays={paytables.pays} />,

  Board({ params, paytables: { spots }, scene, editor, ...clock }) {
    const [kind, setKind] = useState<InsideBet>('straight');
    const [tapped, setTapped] = useState<number[]>([]);
    const t = progressOf(clock);
    const pocket = scene?.draw?.pocket;
    const won = t === 1 ? pocket : undefined;
    const place = placer(params, editor);
    const combined = params.bets.flatMap(({ on, amount }) => (Array.isArray(on) ? [{ on, amount }] : []));

    function tap(number: number) {
      const fits = !tapped.includes(number) && spotsCovering(kind, [...tapped, number]).length > 0;
      const chosen = fits ? [...tapped, number] : [number];
      const [spot, another] = spotsCovering(kind, chosen);
      setTapped(another ? chosen : []);
      if (spot && !another) place?.(kind === 'straight' ? number : spot);
    }

    const cell = (spot: number | string, label: string, area: Area, look: string, onPick: () => void) => (
      <button type="button" class={look} style={styleOf(area)} aria-disabled={!place} onClick={place && onPick}>
        {label} <Stack amount={amountOn(params, spot)} />
      </button>
    );
    const lookOf = (number: number) =>
      classes(number === 0 ? 'zero' : spots.red?.includes(number) ? 'red' : 'black', {
        won: number === won,
        tapped: tapped.includes(number),
        covered: combined.some(({ on }) => on.includes(number)),
      });

    return (
      <>
        <RouletteWheel pocket={pocket} t={t} />
        <div class="tabs roulette-kinds" role="group" aria-label="Inside bet">
          {(Object.keys(INSIDE_BETS) as InsideBet[]).map((option) => (
            <button type="button" aria-pressed={option === kind} onClick={() => (setKind(option), setTapped([]))}>
              {words(option)}
            </button>
          ))}
        </div>
        <div class="cloth" role="group" aria-label="The cloth">
          {upTo(37).map((number) => cell(number, String(number), areaOf(number), lookOf(number), () => tap(number)))}
          {OUTSIDE.map(([spot, label, area]) =>
            cell(spot, label, area, classes(`outside ${spot}`, { won: spots[spot]?.includes(won ?? -1) }), () =>
              place?.(spot),
            ),
          )}
        </div>
        {combined.length > 0 && (
          <p class="row">
            {combined.map(({ on, amount }) => (
              <span class="badge">
                {money(amount)} on {on.join(', ')}
              </span>
            ))}
          </p>
        )}
      </>
    );
  },
});
