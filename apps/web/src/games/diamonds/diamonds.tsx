import { sounds } from '../../sound/sounds.js';
import { words } from '../../ui/format.js';
import { defineGame } from '../game-ui.js';
import { shownOf, useBeat } from '../kit/motion.js';
import { NamedPays, Prizes } from '../kit/prizes.js';
import { GemHand, HAND_SIZE, patternOf } from './gems.js';

export default defineGame<object, unknown, { gems: string[] }, Record<string, string>>({
  rules: [
    'Five gems are dealt, each of seven colours with equal chances.',
    'Gems of one colour make a pattern, in any order, and the pattern sets the prize.',
  ],
  defaults: {},
  verb: 'Deal',
  durationMs: () => 1_200,
  meaning: ({ gems }, index) => `${words(gems[index] ?? '')} gem`,
  Paytable: ({ paytables }) => <NamedPays of="Pattern" pays={paytables} />,

  Board({ paytables, scene, ...clock }) {
    const gems = scene?.draw?.gems.slice(0, shownOf(HAND_SIZE, clock)) ?? [];
    useBeat(gems.length, clock.t, () => sounds.climb(gems.length));
    return (
      <>
        <GemHand name="Your gems" gems={gems} />
        <Prizes
          prizes={Object.entries(paytables).map(([pattern, multiplier]) => ({ multiplier, note: words(pattern) }))}
          won={Object.keys(paytables).indexOf(patternOf(gems) ?? '')}
        />
      </>
    );
  },
});
