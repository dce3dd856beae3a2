import { sounds } from '../../sound/sounds.js';
import { words } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { cardName, Hand, Shoe } from '../kit/cards.js';
import { isOffered, Move } from '../kit/ladder.js';
import { shownOf, useBeat } from '../kit/motion.js';
import { NamedPays } from '../kit/prizes.js';

type State = {
  dealer: string[];
  dealerTotal: number;
  hands: { cards: string[]; total: number; doubled: boolean }[];
  activeHand: number | null;
  insured: boolean;
};

const CARD_MS = 380;
const INSURE = { type: 'insurance', take: true };

const scoreOf = (total: number) => (total > 21 ? `${total}, bust` : total);

export default defineGame<object, State, { cards: string[] }, Record<string, string>>({
  rules: [
    'Get nearer to 21 than the dealer, without going over. The dealer stands on soft 17 and checks for a natural.',
    'Double on any two cards. Split once, by value; split aces get one card each. Both take another stake.',
    'Against an ace, insurance costs half the stake. There is no surrender, and the shoe is endless.',
    'Left idle, the round declines insurance and stands.',
  ],
  defaults: {},
  verb: 'Deal',
  durationMs: ({ state }) => CARD_MS * state.dealer.length,
  meaning: ({ cards }, index) => cardName(cards[index]),
  Paytable: ({ paytables }) => <NamedPays of="Result" pays={paytables} />,

  Board({ scene, t, read, controls }) {
    const { dealer = [], dealerTotal = 0, hands = [], activeHand, insured } = scene?.state ?? {};
    const turned = dealer.slice(0, 1 + shownOf(dealer.length - 1, { t }));
    useBeat(`${scene?.moves.length} ${turned.length}`, t, sounds.card);
    return (
      <>
        <Hand
          name="Dealer"
          cards={turned.length === 1 ? [...turned, undefined] : turned}
          score={scene && turned.length === dealer.length ? scoreOf(dealerTotal) : undefined}
        />
        <p class="felt-text">{insured ? 'Insured · pays 2 to 1' : 'Blackjack pays 3 to 2'}</p>
        <div class="hands">
          {hands.length === 0 && <Hand name="You" cards={[]} />}
          {hands.map(({ cards, total, doubled }, i) => (
            <Hand
              name={(hands.length > 1 ? `Hand ${i + 1}` : 'You') + (doubled ? ', doubled' : '')}
              cards={cards}
              score={scoreOf(total)}
              isLit={i === activeHand}
            />
          ))}
        </div>
        <div class="moves">
          {isOffered(controls, INSURE)
            ? [INSURE, { ...INSURE, take: false }].map((action) => (
                <Move controls={controls} action={action}>
                  {action.take ? 'Take insurance' : 'No insurance'}
                </Move>
              ))
            : ['hit', 'stand', 'double', 'split'].map((type) => (
                <Move controls={controls} action={{ type }}>
                  {words(type)}
                </Move>
              ))}
        </div>
        <Shoe cards={scene?.draw?.cards} read={read} />
      </>
    );
  },
});
