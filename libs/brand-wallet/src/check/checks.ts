/** What Croupier relies on in a wallet. A check throws a `Finding`, or returns why it could not be made. */
import { MAX_DECIMALS, unitsOf } from '@croupier/money';
import type { Request } from '../link.js';
import { causeOf, Finding, type Trial } from './trial.js';

export interface Check {
  readonly id: string;
  readonly title: string;
  readonly run: (trial: Trial) => Promise<string | void>;
}

const RACING_COPIES = 3;

/** A wallet that repeats bets is sent this many stakes, and one more puts its balance back. */
export const STAKES_NEEDED = RACING_COPIES + 2;

async function expectChange(trial: Trial, expected: bigint, what: string, act: () => Promise<unknown>, advice = '') {
  const change = await trial.changeBy(act);
  if (change === expected) return;
  const rightly = expected === 0n ? 'must not change it' : `must change it by ${trial.show(expected)}`;
  throw new Finding(`${what} changed the balance by ${trial.show(change)}, and ${rightly}. ${advice}`.trimEnd());
}

async function placeBet(trial: Trial) {
  const bet = trial.bet();
  await trial.confirm('a bet', bet);
  return bet;
}

/** A retry can arrive while the first attempt is still being worked on, or after it. */
async function repeat(trial: Trial, what: string, request: Request, expected: bigint): Promise<void> {
  const advice = `Apply a transaction's id once, even when its copies arrive together, and answer each as a success.`;
  const send = async () => {
    await Promise.all(Array.from({ length: RACING_COPIES }, () => trial.send(request)));
    await trial.confirm(`the repeat of ${what}, which must be answered like the first`, request);
  };
  await expectChange(trial, expected, `Sent ${RACING_COPIES + 1} times under one id, ${what}`, send, advice);
}

async function playRound(trial: Trial): Promise<void> {
  const { stake } = trial;
  const bet = trial.bet();
  const steps = [
    ['bet', bet, -stake],
    ['win', trial.win(bet, 2n * stake), 2n * stake],
  ] as const;
  for (const [name, request, change] of steps) {
    let answered: string | undefined;
    const send = async () => (answered = (await trial.confirm(`a ${name}`, request)).walletBalance);
    await expectChange(trial, change, `A ${name}`, send);
    if (answered === undefined || unitsOf(answered) !== (await trial.balance()))
      throw new Finding(
        `The answer to a ${name} does not have the balance after it, so players would see a wrong one.`,
      );
  }
}

async function loseRound(trial: Trial): Promise<void> {
  const end = trial.win(await placeBet(trial), 0n);
  await expectChange(trial, 0n, 'The end of a lost round', async () => {
    await trial.confirm('the end of a round that won nothing', end);
    await trial.confirm('the repeat of the end of a round', end);
  });
}

async function rollBack(trial: Trial): Promise<void> {
  const bet = await placeBet(trial);
  await expectChange(trial, trial.stake, 'A rollback', () => trial.confirm('a rollback', trial.rollback(bet)));
}

async function rollBackEarly(trial: Trial): Promise<void> {
  const bet = trial.bet();
  const what = 'the rollback of a bet that it had not seen';
  await expectChange(trial, 0n, 'The rollback of an unseen bet', () => trial.confirm(what, trial.rollback(bet)));
  const advice = 'Remember the id that a rollback names, and refuse that bet: its player was told that it had failed.';
  await expectChange(trial, 0n, 'A bet that came after its rollback', () => trial.send(bet), advice);
}

async function overdraw(trial: Trial): Promise<string | void> {
  const balance = await trial.balance();
  const amount = (balance / trial.stake + 1n) * trial.stake;
  const outcome = await trial.send(trial.bet(amount));
  const what = `a bet of ${trial.show(amount)} on a balance of ${trial.show(balance)}`;
  if (outcome.outcome === 'confirmed') throw new Finding(`The wallet accepted ${what}.`);
  if ((await trial.balance()) !== balance) throw new Finding(`The wallet refused ${what}, yet the balance changed.`);
  const code = outcome.outcome === 'refused' ? outcome.problem.code : undefined;
  if (code === 'limit_reached') return `A limit stopped ${what} first. Use a player with a smaller balance.`;
  if (code !== 'insufficient_funds')
    throw new Finding(`To ${what}, ${causeOf(outcome)}. It must use its protocol's code for insufficient funds.`);
}

async function forge(trial: Trial): Promise<void> {
  const placed = await placeBet(trial);
  const forgeries = { bet: trial.bet(), win: trial.win(placed, trial.stake), rollback: trial.rollback(placed) };
  for (const [name, request] of Object.entries(forgeries)) {
    await expectChange(trial, 0n, `A ${name} with a wrong signature`, async () => {
      if ((await trial.forger.send(request)).outcome !== 'confirmed') return;
      throw new Finding(
        `The wallet accepted a ${name} with a wrong signature, so anyone who can reach it can move money.`,
      );
    });
  }
}

/** What goes wrong with a bet and a win whose last digit is in this decimal place, if anything does. */
async function faultAt(trial: Trial, decimals: number): Promise<string | undefined> {
  const amount = trial.stake + 10n ** BigInt(MAX_DECIMALS - decimals);
  const bet = trial.bet(amount);
  const steps = [
    [`a bet of ${trial.show(amount)}`, bet, -amount],
    [`a win of ${trial.show(amount)}`, trial.win(bet, amount), amount],
  ] as const;
  for (const [what, request, expected] of steps) {
    const before = await trial.balance();
    const outcome = await trial.send(request);
    if (outcome.outcome !== 'confirmed') return `The wallet did not accept ${what}: ${causeOf(outcome)}.`;
    const change = (await trial.balance()) - before;
    if (change !== expected) return `The wallet rounds amounts: ${what} changed the balance by ${trial.show(change)}.`;
  }
  return undefined;
}

async function keepDecimals(trial: Trial): Promise<void> {
  const balance = await trial.balance();
  const fault = await faultAt(trial, trial.decimals);
  if (!fault) return;
  for (let decimals = trial.decimals - 1; decimals >= 0; decimals--) {
    await trial.restore(balance);
    if (await faultAt(trial, decimals)) continue;
    const advice = `Set "decimals": ${decimals} in the brand's wallet, and check again with --decimals ${decimals}.`;
    throw new Finding(`${fault} It is exact with ${decimals} decimals. ${advice}`);
  }
  throw new Finding(fault);
}

export const CHECKS: readonly Check[] = [
  { id: 'round', title: 'A bet and its win move the balance', run: playRound },
  { id: 'lost-round', title: 'A round that won nothing can be ended', run: loseRound },
  {
    id: 'repeated-bet',
    title: 'A repeated bet is taken once',
    run: (trial) => repeat(trial, 'a bet', trial.bet(), -trial.stake),
  },
  {
    id: 'repeated-win',
    title: 'A repeated win is paid once',
    run: async (trial) => repeat(trial, 'a win', trial.win(await placeBet(trial), trial.stake), trial.stake),
  },
  { id: 'rollback', title: 'A rollback gives the stake back', run: rollBack },
  {
    id: 'repeated-rollback',
    title: 'A repeated rollback gives it back once',
    run: async (trial) => repeat(trial, 'a rollback', trial.rollback(await placeBet(trial)), trial.stake),
  },
  { id: 'early-rollback', title: 'A bet that comes after its rollback takes nothing', run: rollBackEarly },
  { id: 'insufficient-funds', title: 'A bet over the balance is refused', run: overdraw },
  { id: 'signature', title: 'A call with a wrong signature is refused', run: forge },
  { id: 'decimals', title: 'Amounts are not rounded', run: keepDecimals },
];
