import { DEFAULT_TERMS } from '@croupier/chain-mines';
import { onchainCommitment, onchainMines, onchainSeed } from '@croupier/fairness';
import { toFunctionSelector } from 'viem';
import { getBlock } from 'viem/actions';
import { eventsOf, refusal, secretNumber, STAKE, Table, useChain } from './table.js';

let chain, table: Table, house, owner, alice, bob;

useChain(async (started) => {
  chain = started;
  table = await Table.deploy(chain);
  [house, owner, alice, bob] = [table.house, chain.owner, await chain.account(), await chain.account()];
});

const times = (bps) => (STAKE * BigInt(bps)) / 10_000n;
const upTo = (count) => [...Array(count).keys()];
const refused = (...call) => refusal(table.send(...call));
const stateOf = ({ id }) => table.contract.game(id);

describe('a game', () => {
  test('is won: start, word, two cells, a cash-out without the house, and the secret', async () => {
    const game = await table.request(alice, 5);
    const { id: gameId, secret, requestId, safe } = game;
    const [player, commitment] = [alice.account.address, onchainCommitment(secret)];
    expect(eventsOf(game.receipt)).toEqual([
      ['Started', { gameId, player, stake: STAKE, mines: 5, commitment, requestId }],
    ]);
    expect(await stateOf(game)).toMatchObject({ status: 'waiting-for-vrf', commitment, word: null });
    expect(eventsOf(await game.fulfil())).toEqual([['WordReceived', { gameId, word: game.word }]]);
    expect(eventsOf(await table.open(game, 1))).toEqual([
      ['CellOpened', { gameId, move: 1, cell: safe[0], multiplierBps: 12_375 }],
    ]);
    await table.open(game, 2);

    const { gain, events, receipt } = await table.gainOf(alice, () => table.send(alice, 'cashOut', [gameId]));
    expect(gain + receipt.gasUsed * receipt.effectiveGasPrice).toBe(times(15_631));
    expect(events).toEqual([['CashedOut', { gameId, player, payout: times(15_631), ending: 1 }]]);
    expect(await stateOf(game)).toMatchObject({ status: 'cashed-out', opened: safe.slice(0, 2), secret: null });
    expect(eventsOf(await table.send(bob, 'reveal', [gameId, secret]))).toEqual([
      ['SecretRevealed', { gameId, secret }],
    ]);
    expect(await refused(bob, 'reveal', [gameId, secret])).toBe('AlreadyRevealed');
    expect([await refused(alice, 'cashOut', [gameId]), await table.read.reserved()]).toEqual(['GameNotActive', 0n]);
  });

  test('is lost: the bust shows all the mines and pays nothing', async () => {
    const game = await table.play(alice, { opened: 1 });
    const { id: gameId, mines, secret } = game;
    await table.send(alice, 'pick', [gameId, mines[1]]);
    const bust = await table.gainOf(alice, () => table.send(house, 'answerMine', [gameId, 2, mines[1], secret]));
    expect(bust.events).toEqual([
      ['SecretRevealed', { gameId, secret }],
      ['Busted', { gameId, player: alice.account.address, cell: mines[1], mines }],
    ]);
    expect([bust.gain, await table.read.reserved()]).toEqual([0n, 0n]);
    expect(await stateOf(game)).toMatchObject({ status: 'busted', exploded: mines[1], pending: null, payout: 0n });
  });

  test.each([
    ['the last safe cell', 23, 2, 2_970_000],
    ['the win cap, with safe cells left', 20, 4, 10_000_000],
  ])('cashes itself out at %s', async (_, mines, moves, bps) => {
    const game = await table.play(alice, { mines, opened: moves - 1 });
    const cell = game.safe[moves - 1];
    await table.send(alice, 'pick', [game.id, cell]);
    const { gain } = await table.gainOf(alice, () => table.send(house, 'answerSafe', [game.id, moves, cell]));
    expect([gain, await stateOf(game)]).toMatchObject([times(bps), { status: 'cashed-out', ending: 'top' }]);
  });

  test('a false "safe" is paid like a true one', async () => {
    const game = await table.play(alice);
    await table.open(game, 1, game.mines[0]);
    await table.send(alice, 'cashOut', [game.id]);
    expect((await stateOf(game)).payout).toBe(times(11_250));
  });
});

describe('reverts with a named error:', () => {
  test('a false bust', async () => {
    const { id, safe, mines, secret } = await table.play(alice, { mines: 12 });
    await table.send(alice, 'pick', [id, safe[0]]);
    expect(await refused(house, 'answerMine', [id, 1, safe[0], secret])).toBe('NotAMine');
    expect(await refused(house, 'answerMine', [id, 1, mines[0], secret])).toBe('NoSuchPick');
  });

  test('a bust with another secret, under which the cell is a mine', async () => {
    const { id, safe, word } = await table.play(alice, { mines: 12 });
    await table.send(alice, 'pick', [id, safe[0]]);
    const isMined = (secret) => onchainMines(onchainSeed(secret, word, id), 25, 12).includes(safe[0]);
    const forged = upTo(50).map(secretNumber).find(isMined);
    expect(await refused(house, 'answerMine', [id, 1, safe[0], forged])).toBe('WrongSecret');
  });

  test('a cash-out, or another pick, that outbids a bust in the same block', async () => {
    const { id, mines, safe, secret } = await table.play(alice, { opened: 1 });
    await table.send(alice, 'pick', [id, mines[0]]);
    expect(await refused(alice, 'cashOut', [id])).toBe('PickPending');
    expect(await refused(alice, 'pick', [id, safe[1]])).toBe('PickPending');

    await chain.control.setAutomine(false);
    const bust = await table.submit(house, 'answerMine', [id, 2, mines[0], secret], 1n);
    const escape = await table.submit(alice, 'cashOut', [id], 100n);
    await chain.control.mine({ blocks: 1 });
    expect((await getBlock(alice)).transactions).toEqual([escape, bust]);
    expect(await stateOf({ id })).toMatchObject({ status: 'busted', payout: 0n });
  });

  test('a reused secret, whether it is in stock, in play, published or discarded', async () => {
    const again = (...numbers) => refused(house, 'commit', [numbers.map((n) => onchainCommitment(secretNumber(n)))]);
    const { id, secret } = await table.play(alice, { opened: 1 });
    expect([await again(1), await again(2), await again(9, 9)]).toEqual(Array(3).fill('SecretReused'));
    await table.send(alice, 'cashOut', [id]);
    await table.send(house, 'reveal', [id, secret]);
    const next = await table.play(alice);
    await table.send(alice, 'pick', [next.id, next.mines[0]]);
    expect(await refused(house, 'answerMine', [next.id, 1, next.mines[0], secret])).toBe('WrongSecret');
    await table.send(house, 'discardStock');
    expect([await again(1), await again(4), await again(9)]).toEqual(['SecretReused', 'SecretReused', 'not refused']);
  });

  test('a repeated or out-of-range cell', async () => {
    const { id, safe } = await table.play(alice, { opened: 1 });
    expect(await refused(alice, 'pick', [id, safe[0]])).toBe('CellAlreadyOpen');
    expect(await refused(alice, 'pick', [id, 25])).toBe('CellOutOfRange');
    expect(await refused(alice, 'pick', [id, 24])).toBe('not refused');
  });

  test("another player's move", async () => {
    const { id, safe } = await table.play(alice, { opened: 1 });
    for (const other of [bob, house, owner]) {
      expect(await refused(other, 'pick', [id, safe[1]])).toBe('NotYourGame');
      expect(await refused(other, 'cashOut', [id])).toBe('NotYourGame');
    }
  });

  test('an answer from a stranger, for another game, move or cell, or for a second time', async () => {
    const { id, safe, secret } = await table.play(alice);
    await table.send(alice, 'pick', [id, safe[0]]);
    expect(await refused(alice, 'answerSafe', [id, 1, safe[0]])).toBe('NotTheHouse');
    expect(await refused(owner, 'answerMine', [id, 1, safe[0], secret])).toBe('NotTheHouse');
    expect(await refused(house, 'answerSafe', [id + 1n, 1, safe[0]])).toBe('NoSuchPick');
    expect(await refused(house, 'answerSafe', [id, 2, safe[0]])).toBe('NoSuchPick');
    expect(await refused(house, 'answerSafe', [id, 1, safe[1]])).toBe('NoSuchPick');
    await table.send(house, 'answerSafe', [id, 1, safe[0]]);
    expect(await refused(house, 'answerSafe', [id, 1, safe[0]])).toBe('NoSuchPick');
    expect(await refused(house, 'answerSafe', [id, 2, safe[0]])).toBe('NoSuchPick');
  });

  test('a move before its time', async () => {
    const { id, secret, fulfil } = await table.request(alice);
    expect(await refused(alice, 'pick', [id, 0])).toBe('GameNotActive');
    expect(await refused(alice, 'start', [3], STAKE)).toBe('GameAlreadyOpen');
    await fulfil();
    expect(await refused(alice, 'start', [3], STAKE)).toBe('GameAlreadyOpen');
    expect(await refused(alice, 'cashOut', [id])).toBe('NothingOpened');
    expect(await refused(house, 'reveal', [id, secret])).toBe('GameNotEnded');
    expect(await refused(bob, 'expire', [id + 1n])).toBe('GameNotOpen');
  });

  test('a start outside the limits, while paused, or with no commitment', async () => {
    const { minStake, maxStake } = DEFAULT_TERMS;
    expect(await refused(alice, 'start', [0], STAKE)).toBe('MinesOutOfRange');
    expect(await refused(alice, 'start', [25], STAKE)).toBe('MinesOutOfRange');
    expect(await refused(alice, 'start', [3], minStake - 1n)).toBe('StakeOutOfRange');
    expect(await refused(alice, 'start', [3], maxStake + 1n)).toBe('StakeOutOfRange');
    const { id } = await table.play(bob, { opened: 1, stake: minStake });
    await table.send(owner, 'pause');
    expect(await refused(alice, 'start', [3], STAKE)).toBe('EnforcedPause');
    expect(await refused(bob, 'cashOut', [id])).toBe('not refused');
    await table.send(owner, 'unpause');
    await table.send(owner, 'setHouse', [bob.account.address]);
    expect(await refused(alice, 'start', [3], STAKE)).toBe('NoCommitmentLeft');
  });

  test('a word from anyone but the coordinator, which nobody can change', async () => {
    const { requestId } = await table.request(alice);
    for (const other of [alice, house, owner])
      expect(await refused(other, 'rawFulfillRandomWords', [requestId, [7n]])).toBe('NotTheCoordinator');
    const data = `${toFunctionSelector('setCoordinator(address)')}${owner.account.address.slice(2).padStart(64, '0')}`;
    const call = { from: owner.account.address, to: table.address, data };
    await expect(owner.request({ method: 'eth_call', params: [call] })).rejects.toThrow('revert');
  });

  test("the owner's and the house's calls from anyone else", async () => {
    const me = alice.account.address;
    for (const [name, args] of [['withdraw', [me, 1n]], ['setHouse', [me]], ['pause'], ['unpause']])
      expect(await refused(house, name, args)).toBe('OwnableUnauthorizedAccount');
    expect(await refused(alice, 'commit', [[secretNumber(9)]])).toBe('NotTheHouse');
    expect(await refused(alice, 'discardStock')).toBe('NotTheHouse');
    expect(await refused(house, 'commit', [upTo(253).map(secretNumber)])).toBe('StockFull');
  });
});
