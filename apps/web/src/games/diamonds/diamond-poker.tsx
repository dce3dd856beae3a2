import { sounds } from '../../sound/sounds.js';
import { words } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { shownOf, useBeat } from '../kit/motion.js';
import { NamedPays } from '../kit/prizes.js';
import { GemHand, HAND_SIZE } from './gems.js';

type Tables = { pays: Record<string, string>; patterns: string[] };

export default defineGame<object, unknown, { dealer: string[]; player: string[] }, Tables>({
  rules: [
    'The dealer gets five gems, and then so do you.',
    'The better pattern wins. Colours do not rank, so equal patterns return your stake.',
  ],
  defaults: {},
  verb: 'Deal',
  durationMs: () => 1_800,
  meaning: ({ dealer, player }, index) =>
    `${words([...dealer, ...player][index] ?? '')} gem for the ${index < HAND_SIZE ? 'dealer' : 'player'}`,

  Paytable: ({ paytables: { pays, patterns } }) => (
    <>
      <NamedPays of="Your pattern is" pays={pays} />
      <p class="dim">From worst to best: {patterns.map(words).join(', ').toLowerCase()}.</p>
    </>
  ),

  Board({ scene, ...clock }) {
    const { dealer = [], player = [] } = scene?.draw ?? {};
    const gems = [...dealer, ...player].slice(0, shownOf(2 * HAND_SIZE, clock));
    useBeat(gems.length, clock.t, () => sounds.climb(gems.length));
    return (
      <>
        <GemHand name="Dealer" gems={gems.slice(0, HAND_SIZE)} />
        <GemHand name="You" gems={gems.slice(HAND_SIZE)} />
      </>
    );
  },
});
