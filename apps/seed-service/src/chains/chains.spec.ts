import { linkOf } from '@croupier/fairness';
import { previousOf } from '../../../../test/support/tables.js';
import { drawFor, playableLinks } from './chain.js';
import { hashOfLink, makeChain } from './links.js';

test.each([1, 9_999, 10_000, 10_001, 25_000])(
  'a chain of %d links keeps one in 10,000, and each leads to the one before',
  (links) => {
    const { lastHash, marks } = makeChain(links);
    expect(marks).toHaveLength(32 * Math.ceil(links / 10_000));
    const hashOf = (link) => (link === 0 ? lastHash : hashOfLink(marks, links, link));
    for (const link of [1, 2, 5_000, 5_001, links - 10_000, links - 9_999, links].filter((n) => n >= 1 && n <= links)) {
      expect(previousOf(hashOf(link))).toBe(hashOf(link - 1));
    }
    expect([links, links - 1].map((most) => linkOf(hashOf(links), lastHash, most, previousOf))).toEqual([
      links,
      undefined,
    ]);
  },
);

test('no two chains are the same', () => {
  expect(makeChain(3).lastHash).not.toBe(makeChain(3).lastHash);
});

const chain = (name, changes = {}) => ({
  chain: name,
  links: 3,
  salt: 's',
  drawn: 0,
  lastNumber: 0,
  retired: false,
  ...changes,
});
const drawn = (chains, asked) => {
  const found = drawFor(chains, 'crash', asked);
  return found && `${found.chain} link ${found.drawn} round ${found.lastNumber}`;
};

test('a round gets the next link, a repeat the same one, and an old request none', () => {
  const chains = [chain('a', { drawn: 2, lastNumber: 7 }), chain('b')];
  expect([8, 7, 6].map((asked) => drawn(chains, asked))).toEqual(['a link 3 round 8', 'a link 2 round 7', undefined]);
});

test('the next chain follows a finished one, but not before its salt, and no later one passes it', () => {
  const finished = chain('a', { drawn: 3, lastNumber: 3 });
  expect(drawn([finished, chain('b'), chain('c')], 4)).toBe('b link 1 round 4');
  const held = [finished, chain('b', { salt: null }), chain('c')];
  expect([drawn(held, 4), playableLinks(held)]).toEqual([undefined, 0]);
  expect(playableLinks([chain('a', { drawn: 1 }), chain('b'), chain('c', { salt: null }), chain('d')])).toBe(5);
});

test('a chain that has fallen behind its table gives no link, and once it is retired the next goes on', () => {
  const behind = chain('a', { drawn: 1, lastNumber: 1 });
  expect(() => drawn([behind, chain('b')], 5)).toThrow('retire the chain');
  const retired = [{ ...behind, retired: true }, chain('b')];
  expect([5, 1].map((asked) => drawn(retired, asked))).toEqual(['b link 1 round 5', 'b link 1 round 2']);
});
