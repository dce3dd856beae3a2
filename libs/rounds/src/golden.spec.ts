import { currentMaths, customSlot, gamesByRules, rulesOf } from '@croupier/games';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Dealer, termsFor } from '../../../test/support/dealer.js';
import { bytesOf } from '../../../test/support/outsider.js';
import { replayStream } from '../../audit/src/round/replay-stream.js';
import { LANTERNS } from '../../../test/support/slots.js';

const SERVER_SEED = 'golden';
const OWN_SLOT = customSlot({ ...LANTERNS, cap: 20 }).game;

/** Both schemes, several options, and as many different prizes as turn up. */
function record(game) {
  const examples = currentMaths.get(game.id)?.examples() ?? [{}];
  const byKind = new Map();
  for (let nonce = 0; nonce < 400 && byKind.size < 8; nonce++) {
    const scheme = nonce % 2 ? 'uniform' : 'standard';
    const terms = termsFor(game, examples[(nonce * 7) % examples.length], {
      scheme,
      nonce,
      maxPayout: '1000000.000000',
    });
    const dealer = new Dealer(terms, (length) => bytesOf(SERVER_SEED, terms, length));
    for (let move = 0; move < nonce % 5 && !dealer.round.ending; move++) {
      dealer.act(dealer.offers[(nonce * 3 + move) % dealer.offers.length], { funded: nonce % 7 > 0 });
    }
    const { ending, totalStake } = dealer.expire().round;
    byKind.set(`${scheme} ${ending.fraction} ${totalStake}`, JSON.stringify(dealer.facts));
  }
  return `${[...byKind.values(), ...(game.machine ? features(game) : [])].join('\n')}\n`;
}

/** A slot's first round with free spins, with more of them, with special spins, and at its cap. */
function features(game) {
  const byKind = new Map();
  for (let nonce = 0; nonce < 3_000; nonce++) {
    const terms = termsFor(game, {}, { nonce, maxPayout: `${game.cap ?? 1_000_000}.000000` });
    const { facts, round } = new Dealer(terms, (length) => bytesOf(SERVER_SEED, terms, length));
    const { draw, capped } = round.ending;
    const awards = Math.min(2, draw.spins.filter(({ freeSpins }) => freeSpins).length);
    const kind = capped ? 'capped' : `${awards} ${draw.spins.some(({ type }) => type === 'special')}`;
    if (draw.spins.length > 1 && !byKind.has(kind)) byKind.set(kind, JSON.stringify(facts));
  }
  return byKind.values();
}

// A file is never written again. If one fails, released rules have changed.
test.each([...gamesByRules, [rulesOf(OWN_SLOT), OWN_SLOT] as const])(
  'the golden rounds of %s play as they always have',
  (rules, game) => {
    const file = `test/fixtures/golden/${rules}.jsonl`;
    if (process.env.UPDATE_GOLDEN && !existsSync(file)) writeFileSync(file, record(game));
    const rounds = readFileSync(file, 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rounds.length).toBeGreaterThan(2);
    for (const facts of rounds) {
      const { bytes } = facts.at(-1).data;
      expect(bytes).toBe(bytesOf(SERVER_SEED, facts[0].data, bytes.length / 2).toString('hex'));
      expect(
        replayStream(
          facts.map((event) => ({ event, at: file })),
          bytes,
        ),
      ).toBeUndefined();
    }
  },
);
