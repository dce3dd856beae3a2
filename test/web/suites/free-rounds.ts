import { formatAmount, unitsOf } from '@croupier/money';
import { eventually } from '../../support/wait.js';
import { open, sentBy } from '../play.js';
import { PHONE, shown, system, Visit } from '../site.js';

async function withGrant(game, rounds, options = {}) {
  const visit = await Visit.asPlayer('', options);
  const expiresAt = new Date(Date.now() + 86_400_000).toISOString();
  const body = { games: [game], rounds, amount: '0.50', currency: 'USD', expiresAt };
  const { body: grant } = await system.api.call(`/v1/players/${visit.player.id}/free-rounds`, { body });
  await visit.go(`play/${game}`);
  return { visit, grant };
}

const says = (visit, text) =>
  eventually(async () => expect((await visit.textOf('free-rounds')).replace(/\s+/g, ' ')).toMatch(text));

describe('free rounds', () => {
  test('are offered, counted down through a reload, and end with no stake of the player’s own', async () => {
    const { visit, grant } = await withGrant('dice', 3, { viewport: PHONE });
    await says(visit, /^You have 3 free rounds 0.50 USD each, until /);
    await visit.press('Use them');
    const stake = visit.field('Stake (USD)');
    expect([await stake.inputValue(), await stake.isDisabled()]).toEqual(['0.50', true]);
    await visit.isAccessible();

    let won = 0n;
    const wonText = () => (won === 0n ? '0.00' : shown(formatAmount(won, 6)));
    for (const left of [2, 1, 0]) {
      const round = await visit.bet();
      expect(round).toMatchObject({ freeRoundsId: grant.id, amount: '0.500000' });
      won += unitsOf(round.payout);
      if (left > 0) await says(visit, `Free rounds left: ${left} of 3 0.50 USD each. Won: ${wonText()} USD`);
      if (left === 2) await visit.page.reload();
    }
    await says(visit, `Your free rounds are over They won ${wonText()} USD`);
    await visit.reads('balance', shown(formatAmount(100_000_000n + won, 6)));
    await visit.reads('net', won === 0n ? '0.00' : `+${wonText()}`);

    const sent = sentBy(visit);
    await visit.doubleTap(visit.button('Play with your own money'));
    expect([sent.bets, await stake.inputValue()]).toEqual([[], '1.00']);
    expect(await visit.bet()).not.toHaveProperty('freeRoundsId');

    await visit.go('history');
    const totals = visit.region('Totals').locator('tbody td');
    await totals.first().waitFor();
    expect((await totals.allTextContents()).slice(0, 3)).toEqual(['USD', '4 (3 free)', '1.00']);
    await eventually(async () => expect(await visit.page.getByText('Free', { exact: true }).count()).toBe(3));
  });

  test('on a layout the stake is one chip, and a grant that is cancelled meanwhile is explained', async () => {
    const { visit, grant } = await withGrant('roulette', 2);
    await visit.press('Use them');
    await visit.press('17');
    await visit.press('18');
    await visit.mainButton.click();
    await visit.sees('A free round stakes exactly 0.50 USD');
    await visit.press('Clear');
    await open(visit, 'roulette');
    expect(await visit.bet()).toMatchObject({ freeRoundsId: grant.id });
    await says(visit, 'Free rounds left: 1 of 2');

    await system.api.call(`/v1/free-rounds/${grant.id}/cancellations`, { body: {} });
    await visit.mainButton.click();
    await visit.sees('Those free rounds cannot be played now. Nothing was staked.');
    await says(visit, 'Your casino has ended your free rounds');
  });
});
