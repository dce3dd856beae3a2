import { verifyOnchainGame } from '@croupier/audit';
import { minesMultipliers } from '@croupier/games';
import { confirmed, refusalOf } from '@croupier/onchain';
import fc from 'fast-check';
import { parseEther } from 'viem';
import { getBlock, sendTransaction } from 'viem/actions';
import { recipient, Table, useChain } from './table.js';

const TERMS = { size: 3, winCapBps: 100_000, minStake: 1n };
const [LEAST_STEPS, MOST_STEPS] = [200, 2_000];
const ENDINGS = ['house-late', 'idle', 'mine', 'no-word', 'player', 'top'];

let table: Table, players, stubborn;

useChain(async (chain) => {
  table = await Table.deploy(chain, { terms: TERMS, stock: 256, bankroll: parseEther('5') });
  stubborn = await recipient(chain);
  await stubborn.setMood('revert');
  players = [await chain.account(), await chain.account(), stubborn];
});

function maxPayoutOf({ stake, mines }) {
  return (stake * BigInt(minesMultipliers({ ...TERMS, houseEdge: '0.01' }, mines).at(-1))) / 10_000n;
}

const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0n);

test(`under random play the balance always covers what is owed (seed ${fc.readConfigureGlobal().seed})`, async () => {
  const { owner, control } = table.chain;
  let { timestamp: now } = await getBlock(owner);
  const seats = players.map((player) => ({ player, game: undefined, state: undefined }));
  const ended = [];
  // The test's own books, from the games and from what it sent.
  let [paidIn, paidOut, credit] = [parseEther('5'), 0n, 0n];

  /** The test keeps the clock, so that no deadline can pass between a look and a move. */
  function setClock(timestamp) {
    now = timestamp;
    return control.setNextBlockTimestamp({ timestamp });
  }

  async function start(seat, roll) {
    const stake = 1n + ((BigInt(roll) * 7_654_321_987n) % parseEther('0.3'));
    try {
      seat.game = await table.request(seat.player, 1 + (roll % 8), stake);
      paidIn += stake;
    } catch (error) {
      expect(refusalOf(error)?.name).toBe('BankrollTooSmall');
      await confirmed(owner, await sendTransaction(owner, { to: table.address, value: stake * 9n }));
      paidIn += stake * 9n;
    }
  }

  async function move({ player, game, state }, roll) {
    const { id, mines, safe, secret } = game;
    const [turn, cell] = [state.opened.length + 1, state.pending];
    if (roll % 11 === 0 && now <= state.deadline) await setClock(state.deadline + 1n);
    if (now > state.deadline) return table.send(owner, 'expire', [id]);
    if (state.word === null) return game.fulfil();
    if (cell !== null && mines.includes(cell)) return table.send(table.house, 'answerMine', [id, turn, cell, secret]);
    if (cell !== null) return table.send(table.house, 'answerSafe', [id, turn, cell]);
    if (turn > 1 && roll % 3 === 0) return table.send(player, 'cashOut', [id]);
    return table.send(player, 'pick', [id, roll % 5 === 0 ? mines[0] : safe[turn - 1]]);
  }

  /** With all that is free taken out, the bound is tight. */
  async function emptyTheBankroll() {
    const free = await table.read.freeBankroll();
    await table.send(owner, 'withdraw', [owner.account.address, free]);
    paidOut += free;
  }

  async function claim() {
    await table.send(stubborn, 'claim', [owner.account.address]);
    [paidOut, credit] = [paidOut + credit, 0n];
  }

  const endings = () => [...new Set(ended.map(({ ending }) => ending))].sort();
  const steps = fc.sample(fc.noBias(fc.tuple(fc.nat(19), fc.nat(2), fc.nat())), MOST_STEPS);
  for (const [step, [kind, place, roll]] of steps.entries()) {
    if (step >= LEAST_STEPS && endings().length === ENDINGS.length) break;
    const seat = seats[place];
    await setClock(now + 1n);
    if (kind === 0) await emptyTheBankroll();
    else if (kind === 1 && credit > 0n) await claim();
    else await (seat.game ? move(seat, roll) : start(seat, roll));

    seat.state = seat.game && (await table.contract.game(seat.game.id));
    if (seat.state?.ending) {
      ended.push({ ...seat.state, secret: seat.game.secret });
      if (seat.player === stubborn) credit += seat.state.payout;
      else paidOut += seat.state.payout;
      seat.game = seat.state = undefined;
    }
    const owed = credit + sum(seats.flatMap(({ state }) => (state ? maxPayoutOf(state) : [])));
    const [balance, free] = await Promise.all([table.balanceOf(table), table.read.freeBankroll()]);
    expect({ step, balance, free }).toEqual({ step, balance: paidIn - paidOut, free: balance - owed });
    expect(balance).toBeGreaterThanOrEqual(owed);
  }

  expect(endings()).toEqual(ENDINGS);
  for (const game of ended) {
    const { verdict } = verifyOnchainGame(await table.contract.record(game));
    expect([game.id, verdict]).toEqual([game.id, game.word === null ? 'partial' : 'verified']);
  }
});
