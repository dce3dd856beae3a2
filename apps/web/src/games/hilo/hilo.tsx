import Fraction from 'fraction.js';
import { sounds } from '../../sound/sounds.js';
import { Facts, Table } from '../../ui/data.js';
import { Select } from '../../ui/fields.js';
import { percent, times, words } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { cardName, CardTrail, PlayingCard, Shoe } from '../kit/cards.js';
import { CASH_OUT_RULE, type Climb, Move, returnOf } from '../kit/ladder.js';
import { upTo, useBeat } from '../kit/motion.js';

type State = Climb & { card: string; cards: string[]; skipsLeft: number; chances: Record<string, string> };

const RANKS = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');
const GUESSES = ['higher', 'higherOrEqual', 'equal', 'lowerOrEqual', 'lower'];

export default defineGame<{ startCard: string }, State, { cards: string[] }, null>({
  rules: [
    'Guess how the next card compares with the one that shows. The ace is low, and the shoe is endless.',
    'A right guess multiplies the prize by its odds. A wrong one takes the stake. You can skip 52 cards.',
    CASH_OUT_RULE,
  ],
  defaults: { startCard: '7S' },
  cashesOut: true,
  durationMs: ({ moves }) => (moves.length > 0 ? 320 : 0),
  meaning: ({ cards }, index) => cardName(cards[index]),

  Options: ({ params: { startCard }, set }) => (
    <Select
      label="First card"
      value={startCard}
      options={RANKS.map((rank) => rank + startCard.slice(-1))}
      name={cardName}
      set={(card) => set({ startCard: card })}
    />
  ),

  Paytable({ settings }) {
    const rows = upTo(RANKS.length - 1).map((i) => {
      const chance = new Fraction(i + 1, RANKS.length);
      return [i + 1, percent(chance), times(returnOf(settings).div(chance)), times(chance.inverse())];
    });
    return <Table caption="Paytable" head={['Ranks that win', 'Chance', 'First', 'Later']} rows={rows} />;
  },

  Board({ params: { startCard }, scene, t, seen, read, controls }) {
    useBeat(scene?.moves.length, t, sounds.card);
    const multiplier = seen?.multiplier;
    return (
      <>
        <div class="row" style={{ '--card': 'min(140px, 27cqw)', gap: '20px' }}>
          <PlayingCard key={scene?.moves.length} card={scene?.state.card ?? startCard} />
          <PlayingCard />
        </div>
        <div class="moves">
          {GUESSES.map((guess) => {
            const chance = seen?.chances[guess];
            return (
              <Move controls={controls} action={{ type: 'guess', guess }}>
                <span>
                  {words(guess)} <small>{chance ? percent(chance) : '–'}</small>
                </span>
              </Move>
            );
          })}
        </div>
        <div class="moves">
          <Move controls={controls} action={{ type: 'skip' }}>
            Skip card
          </Move>
        </div>
        <CardTrail label="Cards so far" cards={[startCard, ...(seen?.cards ?? [])]} />
        <Facts look="stats" of={{ Now: multiplier ? times(multiplier) : '–', 'Skips left': seen?.skipsLeft ?? '–' }} />
        <Shoe cards={scene?.draw?.cards} read={read} />
      </>
    );
  },
});
