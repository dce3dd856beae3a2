import { readdirSync, readFileSync } from 'node:fs';
import { Dealer, termsFor } from '../../../test/support/dealer.js';
import { bytesOf } from '../../../test/support/outsider.js';
import { currentGames, currentMaths } from './registry.js';
import { gameShapes } from './shapes.js';

const GOLDEN = 'test/fixtures/golden';

/** Parsing drops a field that the shape lacks, at any depth, so the value must also come back whole. */
const expectToFit = (shape, value) => expect(shape.parse(value)).toEqual(value);

describe.each(gameShapes().filter(({ id }) => currentGames.has(id)))('$id', ({ id, state, draw, moves }) => {
  test('every state, offer and draw of its play has the shape that the API states', () => {
    const examples = currentMaths.get(id).examples();
    for (let nonce = 0; nonce < 40; nonce++) {
      const terms = termsFor(id, examples[(nonce * 7) % examples.length], { nonce });
      const dealer = new Dealer(terms, (length) => bytesOf('shapes', terms, length));
      for (let step = 0; !dealer.round.ending; step++) {
        expectToFit(state, dealer.play.state);
        const offer = dealer.offers[(nonce * 3 + step) % dealer.offers.length];
        expect(moves.filter((move) => move.safeParse(offer).success)).toHaveLength(1);
        dealer.act(offer);
      }
      expectToFit(state, dealer.play.state);
      expectToFit(draw, dealer.play.draw);
    }
  });

  test("so have the golden draws of all its versions, which have a slot's rare features", () => {
    const files = readdirSync(GOLDEN).filter((file) => file.startsWith(`${id}@`));
    const rounds = files.flatMap((file) => readFileSync(`${GOLDEN}/${file}`, 'utf8').trimEnd().split('\n'));
    expect(rounds.length).toBeGreaterThan(2);
    for (const round of rounds) expectToFit(draw, JSON.parse(round).at(-1).data.draw);
  });
});
