import { type BookAmounts, cashStakeOf, type EntryKind, type MoneyEvent, type Transfer } from '@croupier/contracts';
import { formatAmount, unitsOf } from '@croupier/money';

/**
 * The four books of one player in one currency. They always sum to zero. Even the house's book is kept for each player,
 * so no row is shared by all bets.
 */
export interface Books {
  /** The world outside: minus what the operator has paid in. */
  readonly cashier: bigint;
  readonly available: bigint;
  /** Stakes of rounds that are not yet settled. */
  readonly inPlay: bigint;
  /** What the house has won from this player, or lost if negative. */
  readonly house: bigint;
}

export const EMPTY_BOOKS: Books = { cashier: 0n, available: 0n, inPlay: 0n, house: 0n };

export interface Entry {
  readonly kind: EntryKind;
  readonly change: Books;
}

/** The change to each book that an event stands for. A refusal moves nothing. */
export function entryOf({ type, data }: MoneyEvent): Entry | undefined {
  switch (type) {
    case 'croupier.transfer.made.v1': {
      const { direction: kind } = data;
      const inward = inwardOf(data);
      const against = kind === 'deposit' || kind === 'withdrawal' ? 'cashier' : 'house';
      return { kind, change: { ...EMPTY_BOOKS, [against]: -inward, available: inward } };
    }
    case 'croupier.bet.accepted.v1':
    case 'croupier.stake.added.v1': {
      const stake = unitsOf(cashStakeOf(data));
      return { kind: 'stake', change: { ...EMPTY_BOOKS, available: -stake, inPlay: stake } };
    }
    case 'croupier.funds.moved.v1': {
      const inward = data.kind === 'debit' ? unitsOf(data.amount) : -unitsOf(data.amount);
      const change = { ...EMPTY_BOOKS, cashier: -inward, available: inward };
      return { kind: data.kind === 'debit' ? 'walletDebit' : 'walletCredit', change };
    }
    case 'croupier.rounding.credited.v1':
      return {
        kind: 'credit',
        change: { ...EMPTY_BOOKS, available: unitsOf(data.amount), house: -unitsOf(data.amount) },
      };
    case 'croupier.round.settled.v1': {
      const [stake, payout] = [unitsOf(data.stake), unitsOf(data.payout)];
      const change = { ...EMPTY_BOOKS, inPlay: -stake, available: payout, house: stake - payout };
      return { kind: data.outcome === 'void' ? 'void' : 'settlement', change };
    }
    case 'croupier.transfer.refused.v1':
    case 'croupier.bet.refused.v1':
    case 'croupier.stake.refused.v1':
      return undefined;
  }
}

/** What a transfer adds to the player's balance. */
export function inwardOf({ direction, amount }: Transfer): bigint {
  return direction === 'deposit' || direction === 'credit' ? unitsOf(amount) : -unitsOf(amount);
}

/** The table of accounts checks the same two rules. */
export function post(books: Books, entry: Books): Books {
  const after: Books = {
    cashier: books.cashier + entry.cashier,
    available: books.available + entry.available,
    inPlay: books.inPlay + entry.inPlay,
    house: books.house + entry.house,
  };
  if (after.cashier + after.available + after.inPlay + after.house !== 0n) throw new Error('the books do not balance');
  if (after.available < 0n || after.inPlay < 0n) throw new Error("a player's book would go below zero");
  return after;
}

export function showBooks({ cashier, available, inPlay, house }: Books, decimals: number): BookAmounts {
  const show = (units: bigint) => formatAmount(units, decimals);
  return { cashier: show(cashier), available: show(available), inPlay: show(inPlay), house: show(house) };
}
