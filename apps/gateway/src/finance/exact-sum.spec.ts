import fc from 'fast-check';
import { ExactSum } from './exact-sum.js';

test.each([
  [[1n, 1n], 1n],
  [[-1n, -1n], -1n],
  [[1n, 0n], 0n],
  [[4n, 1n], 2n],
])('thirds and sixths %p make %p: a half goes away from zero', ([thirds, sixths], whole) => {
  expect(new ExactSum().add(thirds, { n: 1n, d: 3n }).add(sixths, { n: 1n, d: 6n }).rounded()).toBe(whole);
});

test('it is never more than a half from the sum over one denominator', () => {
  const positive = fc.bigInt(1n, 10n ** 9n);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.bigInt(), positive, positive)), (terms) => {
      const sum = terms.reduce((total, [units, n, d]) => total.add(units, { n, d }), new ExactSum());
      const common = terms.reduce((product, [, , d]) => product * d, 1n);
      const exact = terms.reduce((total, [units, n, d]) => total + (units * n * common) / d, 0n);
      const error = 2n * (sum.rounded() * common - exact);
      expect(error <= common && error >= -common).toBe(true);
    }),
  );
});
