import { parseAmount, unitsOf } from '@croupier/money';
import { randomUUID } from 'node:crypto';
import { Player } from './api.js';
import { eventually } from './wait.js';

export const units = (amount) => parseAmount(amount, 6);

/** A brand whose players' money is in `casino`. */
export async function brandOn(system, casino, wallet = {}) {
  const id = `casino-${randomUUID().slice(0, 8)}`;
  const made = await system.api.call('/v1/brands', {
    body: { id, name: id, wallet: { ...casino.settings, ...wallet } },
  });
  expect(made).toMatchObject({ status: 201 });
  const call = (path, body = undefined, key = undefined) =>
    system.api.call(`/v1/${path}`, { token: made.body.key, body, key });
  const all = async (feed, playerId) => {
    const items = [];
    for (let after = '0', page; (page = (await call(`${feed}?playerId=${playerId}&after=${after}`)).body).items[0];) {
      items.push(...page.items);
      after = page.next;
    }
    return items;
  };

  return {
    id,
    call,
    all,

    async player(funds = '100') {
      const playerId = `player-${randomUUID()}`;
      casino.setBalance(playerId, 'USD', funds);
      const { body } = await call('sessions', { playerId, currency: 'USD', walletToken: `token of ${playerId}` });
      return Object.assign(new Player(system.api, playerId, body.token), { funds });
    },

    /** What the casino did for a player, as "kind change". */
    changesOf: ({ id }) =>
      casino
        .transactions()
        .filter(({ playerId }) => playerId === id)
        .map(({ kind, change }) => `${kind} ${Number(change)}`),

    /** Waits until the casino has all that our settlements give, but for less than its smallest unit. Gives that rest. */
    tiesOut: (player) =>
      eventually(async () => {
        const entries = await all('ledger', player.id);
        const sum = (book) => entries.reduce((total, { changes }) => total + unitsOf(changes[book]), 0n);
        const inCasino = units(casino.balanceOf(player.id)) - units(player.funds);
        expect({ inPlay: sum('inPlay'), cashier: sum('cashier') }).toEqual({ inPlay: 0n, cashier: inCasino });
        expect(inCasino + sum('available')).toBe(-sum('house'));
        expect(sum('available')).toBeLessThan(10n ** BigInt(6 - casino.settings.decimals));
        expect(casino.openRounds()).toEqual([]);
        return sum('available');
      }),
  };
}
