import { mines, net, usd } from '../support/api.js';
import { handOffering } from '../support/blackjack.js';
import { useSystem } from '../support/system.js';
import { eventually } from '../support/wait.js';

const system = useSystem({ env: { CROUPIER_IDLE_SECONDS: '4' } });

const whenEnded = (player, { id }) =>
  eventually(async () => {
    const { body } = await player.get(`rounds/${id}`);
    expect(['settled', 'void']).toContain(body.status);
    return body;
  });

test('an idle round with no move is void: the stake comes back and the nonce stays used', async () => {
  const player = await system.api.player('10');
  const opened = await player.bet(mines({ mines: 3 }), 'key');
  const ended = await whenEnded(player, opened.body);

  expect(ended).toMatchObject({
    status: 'void',
    endReason: 'idle',
    payout: '1.000000',
    nonce: 0,
    balance: '10.000000',
  });
  expect(ended.endedAt >= opened.body.expiresAt).toBe(true);
  expect(ended.draw.mines).toHaveLength(3);
  expect(await player.history('status=void')).toEqual([ended]);
  expect((await player.act(opened.body, { type: 'reveal', tile: 0 })).body).toMatchObject({ code: 'round_ended' });
  expect(await player.bet(mines({ mines: 3 }), 'key')).toEqual(opened);
  expect((await player.bet()).body.nonce).toBe(1);
  expect((await player.rotate()).status).toBe(201);
});

test('an idle blackjack hand stands, and an idle video poker hand is held', async () => {
  const player = await system.api.player();
  const poker = (await player.bet({ game: 'video-poker', amount: '1', currency: 'USD' })).body;
  const hand = await handOffering(player, 'hit');
  expect(await whenEnded(player, poker)).toMatchObject({ status: 'settled', state: { hand: poker.state.hand } });
  expect(await whenEnded(player, hand)).toMatchObject({
    status: 'settled',
    moves: [{ action: { type: 'stand' }, by: 'idle' }],
  });
  await player.rotate();
});

test('an idle round with a safe tile is cashed out, even if the server died meanwhile', async () => {
  const player = await system.api.player('10');
  const open = await player.survivedOnce();
  await system.crash(/engine/);
  const ended = await whenEnded(player, open);

  expect(ended).toMatchObject({ status: 'settled', endReason: 'idle', step: 2, payout: '1.005714' });
  expect(await player.balance()).toEqual({ available: usd(10) + net(await player.history()), inPlay: 0n });
  expect((await player.rotate()).status).toBe(201);
  expect(await system.audit()).toMatchObject({ inPlay: 0, awaitingReveal: 0 });
});
