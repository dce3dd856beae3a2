import { useEffect, useState } from 'preact/hooks';
import { sounds } from '../../sound/sounds.js';
import { words } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { cardName, PlayingCard, Shoe } from '../kit/cards.js';
import { Move } from '../kit/ladder.js';
import { shownOf, upTo, useBeat } from '../kit/motion.js';
import { NamedPays, Prizes } from '../kit/prizes.js';
import './video-poker.css';

type State = { hand: string[]; category: string; held: number[] | null };

const HAND_SIZE = 5;

export default defineGame<object, State, { deck: string[] }, Record<string, string>>({
  rules: [
    'You get five cards from one shuffled deck. Tap those that you want to hold, then draw once to replace the rest.',
    'A pair of jacks or better pays. An ace can be high or low in a straight.',
    'Left idle, the round holds all five.',
  ],
  defaults: {},
  verb: 'Deal',
  durationMs: () => 800,
  meaning: ({ deck }, index) => cardName(deck[index]),
  Paytable: ({ paytables }) => <NamedPays of="Hand" pays={paytables} />,

  Board({ paytables, scene, t, read, controls }) {
    const [chosen, setChosen] = useState<number[]>([]);
    const state = scene?.state;
    const isChoosing = state?.held === null;
    useEffect(() => setChosen([]), [isChoosing]);
    const hold = state?.held ?? chosen;
    const turned = shownOf(HAND_SIZE, { t });
    useBeat(turned, t, sounds.card);
    const canHold = isChoosing && controls?.isBusy === false;
    const toggle = (place: number) => setChosen(upTo(HAND_SIZE).filter((i) => chosen.includes(i) !== (i === place)));
    const pays = Object.entries(paytables).slice(1);
    return (
      <>
        <Prizes
          prizes={pays.map(([category, multiplier]) => ({ multiplier, note: words(category) }))}
          won={t === 1 ? pays.findIndex(([category]) => category === state?.category) : undefined}
        />
        <div class="poker-hand">
          {upTo(HAND_SIZE).map((place) => (
            <button
              type="button"
              aria-pressed={hold.includes(place)}
              aria-disabled={!canHold}
              onClick={() => canHold && toggle(place)}
            >
              <PlayingCard card={place < turned || hold.includes(place) ? state?.hand[place] : undefined} />
              <span class="badge">Hold</span>
            </button>
          ))}
        </div>
        <div class="moves">
          <Move controls={controls} action={{ type: 'draw', hold }}>
            Draw
          </Move>
        </div>
        <Shoe cards={scene?.draw?.deck} read={read} />
      </>
    );
  },
});
