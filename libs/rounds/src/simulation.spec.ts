import { approximate, currentMaths, figuresFor } from '@croupier/games';
import { formatFraction } from '@croupier/money';
import { Dealer, termsFor } from '../../../test/support/dealer.js';
import { bytesOf } from '../../../test/support/outsider.js';

const ROUNDS = Number(process.env.SIMULATED_ROUNDS ?? 1_000);
const SIGMAS = 4.5;

function simulate(id, params, scheme, choose) {
  const terms = termsFor(id, params, { scheme });
  const [gains, counts] = [[], new Map()];
  for (let nonce = 0; nonce < ROUNDS; nonce++) {
    const dealer = new Dealer(terms, (length) => bytesOf('simulation', { clientSeed: id, nonce }, length));
    while (!dealer.round.ending)
      dealer.act(choose(dealer.round.game.view(dealer.round.table.state), dealer.offers, nonce));
    const { ending, totalStake } = dealer.round;
    gains.push(Number(ending.payout) - Number(totalStake) / 1e6);
    counts.set(ending.fraction, (counts.get(ending.fraction) ?? 0) + 1);
  }
  return { gains, counts, rtp: 1 + gains.reduce((total, gain) => total + gain) / ROUNDS };
}

describe.each([...currentMaths])('%s through the real decider', (id, math) => {
  const [first, ...others] = math.examples();
  const longer = others.find(({ moves }) => moves);
  const second = longer
    ? { ...longer, moves: longer.moves.slice(0, 3) }
    : (others[Math.floor(others.length / 3)] ?? first);

  test.each([
    ['standard', first],
    ['uniform', second],
  ])('under the %s scheme, the return and each prize come as often as the maths says', (scheme, params) => {
    const { rtp, variance } = figuresFor(math, params, math.game.settings);
    const seen = simulate(id, params, scheme, math.strategy?.choose);
    expect(Math.abs(seen.rtp - approximate(rtp))).toBeLessThan(SIGMAS * Math.sqrt(approximate(variance) / ROUNDS));
    const outcomes = math.outcomes?.(math.game.params.parse(params), math.game.settings);
    if (!outcomes) return;

    const chances = new Map();
    for (const { multiplier, chance } of outcomes) {
      chances.set(formatFraction(multiplier), (chances.get(formatFraction(multiplier)) ?? 0) + chance.valueOf());
    }
    expect([...chances.keys()]).toEqual(expect.arrayContaining([...seen.counts.keys()]));
    const strays = [...chances].filter(([prize, chance]) => {
      // The 2 allows for a rare prize, whose count is far from normal.
      const allowed = SIGMAS * Math.sqrt(ROUNDS * chance * (1 - chance)) + 2;
      return Math.abs((seen.counts.get(prize) ?? 0) - ROUNDS * chance) > allowed;
    });
    expect(strays).toEqual([]);
  });

  if (math.game.action) {
    test('erratic play does no better than the maths', () => {
      const { rtp: best } = figuresFor(math, first, math.game.settings);
      let turn = 0;
      const erratic = (_view, offers, nonce) => offers.at(++turn % 3 === 0 ? -1 : (nonce * 7 + turn) % offers.length);
      const { rtp, gains } = simulate(id, first, 'standard', erratic);
      const standardError = Math.sqrt(gains.reduce((total, gain) => total + gain ** 2, 0)) / ROUNDS;
      expect(rtp).toBeLessThan(best.valueOf() + SIGMAS * standardError);
    });
  }
});
