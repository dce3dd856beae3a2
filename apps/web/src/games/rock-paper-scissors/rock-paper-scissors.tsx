import Fraction from 'fraction.js';
import { Throw } from '../../art/arcade.js';
import { Picture } from '../../art/picture.js';
import { sounds } from '../../sound/sounds.js';
import { Facts } from '../../ui/data.js';
import { times, words } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { CASH_OUT_RULE, type Climb, LadderTable, Move, returnOf } from '../kit/ladder.js';
import { upTo, useBeat } from '../kit/motion.js';
import { Trail } from '../kit/trail.js';
import './rock-paper-scissors.css';

type State = Climb & { throws: { house: string; result: 'win' | 'tie' | 'loss' }[]; wins: number };

const HANDS = ['rock', 'paper', 'scissors'];
const MAX_WINS = 20;
const VERDICTS = { win: 'You win', tie: 'A tie', loss: 'The house wins' };

export default defineGame<object, State, { hands: string[] }, null>({
  rules: [
    'Rock beats scissors, scissors beat paper, and paper beats rock. The house throws at random.',
    'A win doubles the prize, a tie keeps it, and a loss takes the stake. Twenty wins end the round.',
    CASH_OUT_RULE,
  ],
  defaults: {},
  cashesOut: true,
  durationMs: ({ moves }) => (moves.length > 0 ? 750 : 0),
  meaning: ({ hands }, index) => `Throw ${index + 1}: ${hands[index]}`,
  Paytable: ({ settings }) => (
    <LadderTable step="Wins" chances={upTo(MAX_WINS).map(() => new Fraction(1, 2))} settings={settings} />
  ),

  Board({ settings, scene, t, seen, read, controls }) {
    const beat = Math.floor(t * HANDS.length);
    useBeat(beat, t, sounds.thud);
    const last = t === 1 ? seen?.throws.at(-1) : undefined;
    const own = scene?.moves.findLast(({ type }) => type === 'throw')?.hand;
    const hands = { You: typeof own === 'string' ? own : undefined, House: t < 1 ? HANDS[beat] : last?.house };
    const thrown = read === undefined ? seen?.throws.map(({ house }) => house) : scene?.draw?.hands.slice(0, read);
    const wins = seen?.wins ?? 0;
    return (
      <>
        <div class="duel" style={{ '--shake': `${-14 * Math.abs(Math.sin(3 * Math.PI * t))}px` }}>
          {Object.entries(hands).map(([name, hand]) => (
            <div>
              <span>{hand ? <Picture label={hand}>{<Throw hand={hand} />}</Picture> : '?'}</span>
              {name}
            </div>
          ))}
        </div>
        <p class="caption" aria-live="polite">
          {last && VERDICTS[last.result]}
        </p>
        <Trail label="The house's throws" items={thrown ?? []} draw={(hand) => <Throw hand={hand} />} />
        <div class="moves">
          {HANDS.map((hand) => (
            <Move controls={controls} action={{ type: 'throw', hand }}>
              <Picture>
                <Throw hand={hand} />
              </Picture>
              {words(hand)}
            </Move>
          ))}
        </div>
        <Facts
          look="stats"
          of={{
            Now: seen?.multiplier ? times(seen.multiplier) : '–',
            'Next win': scene?.draw && t === 1 ? '–' : times(returnOf(settings).mul(2 ** (wins + 1))),
            Wins: wins,
          }}
        />
      </>
    );
  },
});
