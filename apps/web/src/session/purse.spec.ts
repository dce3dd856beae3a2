import { formatAmount, unitsOf } from '@croupier/money';
import fc from 'fast-check';
import { Purse } from './purse.js';

const usd = (units) => formatAmount(units, 6);
const START = 10n ** 12n;

test('in whatever order animations end, the balance has every stake and just the payouts that were shown', () => {
  const step = fc.oneof(
    fc.record({ stake: fc.bigInt(1n, 10n ** 9n), payout: fc.bigInt(0n, 10n ** 10n) }),
    fc.record({ ends: fc.nat() }),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
      let [purse, onServer, expected, net] = [new Purse().withBalance('USD', usd(START)), START, START, 0n];
      const playing = [];
      for (const [id, { stake, payout, ends }] of steps.entries()) {
        if (ends === undefined) {
          onServer += payout - stake;
          expected -= stake;
          playing.push({ id: String(id), stake, payout });
          const round = { id: String(id), currency: 'USD', totalStake: usd(stake), payout: usd(payout) };
          purse = purse.withBalance('USD', usd(onServer)).withholding(round);
        } else if (playing.length > 0) {
          const [round] = playing.splice(ends % playing.length, 1);
          expected += round.payout;
          net += round.payout - round.stake;
          purse = purse.releasing(round.id).releasing(round.id);
        }
        expect([unitsOf(purse.balance('USD')), unitsOf(purse.net('USD'))]).toEqual([expected, net]);
      }
    }),
  );
});

test('a payout that is spent before it is shown leaves no negative balance, and touches no other currency', () => {
  const round = { id: 'a', currency: 'USD', totalStake: '1.00', payout: '5.00' };
  const purse = new Purse().withBalance('USD', '2.00').withBalance('EUR', '9.00').withholding(round);
  expect([purse.balance('USD'), purse.balance('EUR')]).toEqual(['0.00', '9.00']);
});

test.each([
  ['pays it in full', '100.038688'],
  ['keeps only cents', '100.030000'],
  ['is yet to be paid', '99.000000'],
])('a wallet that %s shows only the stake gone until the win has been seen', (_, available) => {
  const round = { id: 'a', currency: 'USD', totalStake: '1.000000', payout: '1.038688' };
  const before = new Purse().withBalance('USD', '100.000000');
  const purse = before.endingIn(before.withBalance('USD', available), round, 1_000_000n);
  expect([purse.balance('USD'), purse.releasing('a').balance('USD')]).toEqual(['99.000000', available]);
});

test("a free round's stake is not the player's loss", () => {
  const round = { id: 'a', currency: 'USD', totalStake: '1.00', payout: '0.40', freeRoundsId: 'gift' };
  expect(new Purse().withBalance('USD', '0.40').withholding(round).releasing('a').net('USD')).toBe('0.40');
});
