/** Finance on real shards: the second is added in mid-month, while the feed is being read. */
import { DICE, Player, untilAnswered } from '../support/api.js';
import { FakeClock } from '../support/fake-clock.js';
import { groupBy, localDay, readAll, roundFigures, sumSettlements, worthIn } from '../support/plain-sums.js';
import { needing } from '../support/programs.js';
import { System } from '../support/system.js';
import { eventually } from '../support/wait.js';

const ZONE = 'Europe/Malta';

/** The clock must only go forward, so it is next year's March, whose last Sunday changes Malta's clocks. */
const YEAR = new Date().getUTCFullYear() + 1;
const MONTH = `${YEAR}-03`;

needing('faketime').test(
  'a month in Malta and in euros, over two shards and two brands, equals a sum of the feed',
  async () => {
    const clock = new FakeClock();
    const moveTo = (time) => clock.set(Date.parse(`${YEAR}-${time}Z`) - Date.now());
    moveTo('02-27T12:00');
    const env = { ...clock.env, CROUPIER_CLOCK_STEP_SECONDS: '1', CROUPIER_REPLY_TIMEOUT_MS: '5000' };
    const system = new System({ env, own: ['postgres'] });
    try {
      await system.start();
      const { api } = system;
      const call = async (path, options = {}) => {
        const key = crypto.randomUUID();
        const { status, body } = await untilAnswered(() => api.call(`/v1/${path}`, { ...options, key }));
        expect({ status, body }).toMatchObject({ status: 'body' in options ? 201 : 200 });
        return body;
      };
      const keys = {
        default: api.operatorKey,
        acme: (await call('brands', { body: { id: 'acme', name: 'Acme' } })).key,
      };
      const [players, changes] = [[], []];
      const join = async (playerId) => {
        for (const token of Object.values(keys)) {
          for (const currency of ['USD', 'EUR', 'BTC'])
            await call(`players/${playerId}/deposits`, { token, body: { amount: '50', currency } });
          players.push({ playerId, token });
        }
      };
      let played = 0;
      const playAt = async (time) => {
        moveTo(time);
        // The gateway follows the step last, and a launch's code lives for minutes by its clock.
        await eventually(async () => {
          const { expiresAt } = await call('launches/demo', { body: { game: 'dice' } });
          const limits = await Promise.all(players.map(({ playerId }) => call(`players/${playerId}/limits`)));
          for (const now of [expiresAt, ...limits.map((each) => each.now)]) expect(now > `${YEAR}-${time}`).toBe(true);
        });
        for (const { playerId, token } of players) {
          const player = new Player(api, playerId, (await call('sessions', { token, body: { playerId } })).token);
          const rates = { EUR: `1.0${(played % 89) + 11}7`, BTC: `${60_001 + 13 * played}` };
          changes.push(await call('rates', { body: { base: 'USD', rates } }));
          for (const [currency, amount] of Object.entries({ USD: '1.37', EUR: '0.73', BTC: '0.00001234' })) {
            await call('rounds', { token: player.token, body: { ...DICE, currency, amount } });
            played++;
          }
        }
      };
      const feed = (after) => call(`settlements?limit=5${after ? `&after=${after}` : ''}`);

      changes.push(await call('rates', { body: { base: 'USD', rates: { EUR: '1.1', BTC: '60000' } } }));
      await join('ann');
      await playAt('02-28T22:30');
      await playAt('03-01T00:10');
      const early = await feed(undefined);
      await system.addShard();
      await call('shards/1', { body: { weight: 0 } });
      await join('bob');
      // The month's last hours are in summer time, so it ends at 22:00 UTC.
      for (const time of ['03-24T23:30', '03-31T21:30', '03-31T22:01']) await playAt(time);

      const settlements = [...early.items, ...(await readAll(feed, early.next))];
      expect(early.next).not.toContain('_');
      expect([settlements.length, groupBy(settlements, ({ id }) => id).size]).toEqual([played, played]);
      expect((await call('shards')).items.map((shard) => shard.players)).toEqual([2, 2]);

      const inMonth = settlements.filter(({ settledAt }) => localDay(settledAt, ZONE).startsWith(MONTH));
      const month = `reports/activity?period=month&from=${MONTH}-01&to=${YEAR}-04-01&timeZone=${ZONE}&in=EUR`;
      const worth = (amount, { currency, settledAt }) => worthIn('EUR', changes, amount, currency, settledAt);
      const decimals = inMonth.find(({ currency }) => currency === 'EUR').stake.split('.')[1].length;
      const groupings = {
        currency: () => 'all',
        brand: (each) => each.brand,
        player: (each) => each.brand + each.playerId,
      };
      expect(inMonth).toHaveLength(6 + 12 + 12);
      for (const [by, keyOf] of Object.entries(groupings)) {
        const rows = (await call(`${month}&by=${by}`)).items;
        expect(roundFigures(rows, keyOf)).toEqual(sumSettlements(inMonth, keyOf, worth, () => decimals));
      }
      const ofAcme = (await call(`${month}&by=brand`)).items.filter(({ brand }) => brand === 'acme');
      expect((await call(`${month}&by=brand`, { token: keys.acme })).items).toEqual(ofAcme);

      await call('pace', { body: { minRoundMs: 1 } });
      expect((await call('controls/changes')).items.map(({ control }) => control)).toEqual(['minRoundMs']);
      const rounds = await readAll((after) => call(`rounds?limit=7${after ? `&after=${after}` : ''}`));
      expect(rounds.map(({ id }) => id)).toEqual(settlements.map(({ roundId }) => roundId).reverse());

      await system.whileFrozen(2, async () => {
        const paths = [month, 'reports/trial-balance', 'ledger', 'ledger?playerId=ann', 'players/ann/statement'];
        const answers = await Promise.all(paths.map((path) => api.call(`/v1/${path}`)));
        expect(answers.map(({ status }) => status)).toEqual([503, 503, 503, 200, 200]);
      });
      expect(await system.onStore('reconcile')).toMatchObject({ status: 0 });
      expect(api.contract.breaches).toEqual([]);
    } finally {
      await system.stop();
      system.scratch.remove();
      clock.remove();
    }
  },
  400_000,
);
