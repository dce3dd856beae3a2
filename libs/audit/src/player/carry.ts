/** Checks that an account is credited with the remainders of its small stakes: all of them, and no more. */
import type { MoneyEvent } from '@croupier/contracts';
import { addToCarry, CARRY_PER_UNIT, formatCarry, isSmallStake, unitsOf } from '@croupier/money';
import type { Finding } from '../findings.js';
import type { Account } from './state.js';

const fault = (message: string): Finding => ({ code: 'balance_mismatch', message });

/** A carry is from 0 to just under a unit. */
const nearestCarry = (parts: bigint) => (parts < 0n ? 0n : parts < CARRY_PER_UNIT ? parts : CARRY_PER_UNIT - 1n);

/** For each event that moves the account's money. A round's own checks hold its remainder against its ending. */
export function* followCarry(account: Account, { type, data }: MoneyEvent, isPartial = false): Generator<Finding> {
  const { credited, carry } = account;
  account.credited = undefined;
  const settled = type === 'croupier.round.settled.v1' ? data : undefined;
  if (credited && (settled?.roundId !== credited.roundId || settled.remainder === undefined)) {
    yield fault(`${credited.amount} was credited for rounding, and no settlement with a remainder follows`);
  }
  if (type === 'croupier.rounding.credited.v1') account.credited = { roundId: data.roundId, amount: data.amount };
  if (settled?.outcome !== 'settled') return;

  if (settled.remainder === undefined) {
    // An account's rounds from before its first carry are those of a release that kept none.
    if (carry !== undefined && isSmallStake(unitsOf(settled.freeStake ?? settled.stake)))
      yield fault('the stake is small, but what rounding took from it was not carried');
    return;
  }
  account.carry = settled.carry ?? formatCarry(0n);
  const isUnknown = carry === undefined && isPartial;
  // The replay may have begun just after the credit.
  if (isUnknown && !credited) return;
  const credit = unitsOf(credited?.amount ?? '0');
  const implied = credit * CARRY_PER_UNIT + unitsOf(account.carry) - unitsOf(settled.remainder);
  const due = addToCarry(isUnknown ? nearestCarry(implied) : unitsOf(carry ?? '0'), settled.remainder);
  if (credit !== due.credit) yield fault(`the carry makes ${due.credit} units, but ${credit} were credited`);
  else if (settled.carry !== formatCarry(due.carry))
    yield fault(`the carry is recorded as ${settled.carry}, but the events give ${formatCarry(due.carry)}`);
}
