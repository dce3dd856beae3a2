/** Every call that moves or reads the balance waits its turn here, so the last answer is always the newest. */
import { isProblem, itemsOf, type NewBet, type PlayerClient, randomText, UnansweredError } from '@croupier/client';
import { type GameAction, type Round, TableGame } from '@croupier/contracts';
import { unitsOf } from '@croupier/money';
import { signal } from '@preact/signals';
import { isSignedOut, pause, untilAnswered } from './connection.js';
import { type Outcome, ownStakeOf, Purse } from './purse.js';
import { inFull } from './refusals.js';
import { announce } from './round-news.js';
import { sitting } from './sitting.js';

const PENDING_MS = 200;

export const purse = signal(new Purse());

/** The rounds whose payout has been withheld once, and so must not be again. */
const ended = new Set<string>();
/** Open bets at tables. The house may pay one at any moment, and a balance read then would tell before the board does. */
const riding = new Set<string>();

let turn: Promise<unknown> = Promise.resolve();

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = turn.then(() => untilAnswered(work));
  turn = result.catch(() => undefined);
  return result;
}

async function balancesOf(client: PlayerClient): Promise<(before: Purse) => Purse> {
  const balances = await client.balances();
  return (before) => balances.reduce((held, { currency, available }) => held.withBalance(currency, available), before);
}

/** The net position is counted again from the history, so a reload loses no round. */
export function openTill(client: PlayerClient): Promise<void> {
  return inTurn(async () => {
    let opened = (await balancesOf(client))(new Purse());
    const from = sitting.firstRoundAt();
    const played: Outcome[] = [];
    for await (const round of from ? itemsOf((page) => client.rounds({ ...page, from })) : []) {
      const { id, currency, totalStake, payout, status, freeRoundsId } = round;
      if (status !== 'pending') played.push({ id, currency, totalStake, payout, freeRoundsId });
    }
    for (const round of played.reverse()) opened = opened.withholding(round).releasing(round.id);
    riding.clear();
    purse.value = opened;
  });
}

/** Newest first. It waits its turn, so a bet that is still on its way is among them. */
export function latestRounds(client: PlayerClient, game: string, limit: number): Promise<Round[]> {
  return inTurn(async () => {
    const { items } = await client.rounds({ game, limit });
    items.forEach(noteRiding);
    return items;
  });
}

/**
 * While a bet rides at a table, its end brings the balance. The read then only finds whether the session has ended, and is
 * out of turn, so that a slow wallet holds up no cash-out.
 */
export async function refreshBalances(client: PlayerClient, onTurn: () => void): Promise<void> {
  const isRiding = await inTurn(async () => {
    onTurn();
    if (riding.size > 0) return true;
    const update = await balancesOf(client);
    purse.value = update(purse.value);
    return false;
  });
  if (isRiding) await client.balances();
}

/** For a read whose answer could tell a result early. It is left out if there is one to tell. */
export function whileNothingIsUnseen(read: () => Promise<void>): Promise<void> {
  return inTurn(async () => (riding.size > 0 || purse.value.hasUnseen ? undefined : read()));
}

/** As with every call that gives a round, its payout is withheld until `release`. */
export function placeBet(client: PlayerClient, bet: NewBet, idempotencyKey?: string): Promise<Round> {
  // Without a key the client makes one, so it knows that the bet is new and holds the answer to the seeds that it sent.
  return inTurn(async () => {
    try {
      const round = await client.bet(bet, { idempotencyKey });
      announce('start', round);
      return booked(round, unitsOf(ownStakeOf(round)));
    } catch (error) {
      if (error instanceof UnansweredError) idempotencyKey ??= error.idempotencyKey;
      throw await inFull(error, client, bet);
    }
  });
}

export function makeMove(client: PlayerClient, before: Round, action: GameAction): Promise<Round> {
  return inTurn(async () => {
    const round = await client.act(before, action).catch(async (error: unknown) => {
      throw await inFull(error, client, before);
    });
    if (round.payout !== null) return booked(round, unitsOf(round.totalStake) - unitsOf(before.totalStake));
    // An open round's `balance` is from when it was staked, and other bets may have come since.
    return round.totalStake === before.totalStake ? round : bookedAfresh(client, round);
  });
}

/** For a round that has moved on without this page: it expired, was played in another tab, or is shared. */
export async function catchUp(client: PlayerClient, id: string): Promise<Round> {
  for (;;) {
    const round = await untilAnswered(() => client.round(id));
    if (round.status === 'open' && riding.has(id)) return round;
    // Until the wallet has paid, the balance does not hold the payout that would be withheld from it.
    if (round.status !== 'pending') return inTurn(() => bookedAfresh(client, round));
    await pause(PENDING_MS);
  }
}

/** The player has been shown the round as it stands. */
export function release(round: Round): void {
  if (round.payout !== null) announce('end', round);
  purse.value = purse.value.releasing(round.id);
}

export function refill(client: PlayerClient, currency: string): Promise<void> {
  const idempotencyKey = randomText();
  return inTurn(async () => {
    const { balance } = await client.demoRefill(currency, { idempotencyKey });
    purse.value = purse.value.withBalance(currency, balance);
  });
}

/** `staked` is what the call that gave the round took from the player. */
function booked(round: Round, staked = 0n): Round {
  sitting.note(round);
  book(purse.value.withBalance(round.currency, round.balance), round, staked);
  return round;
}

async function bookedAfresh(client: PlayerClient, round: Round): Promise<Round> {
  try {
    const update = await balancesOf(client);
    book(update(purse.value), round, 0n);
    return round;
  } catch (error) {
    // A token that has just expired can still end its round, but reads no balance, and a casino's wallet may be down.
    // The round has the last one.
    if (!isSignedOut(error) && !isProblem(error, 'wallet_unavailable', 'wallet_refused')) throw error;
    return booked(round);
  }
}

function book(after: Purse, round: Round, staked: bigint): void {
  noteRiding(round);
  const isNews = round.payout !== null && !ended.has(round.id);
  if (isNews) ended.add(round.id);
  purse.value = isNews ? purse.value.endingIn(after, round, staked) : after;
}

function noteRiding({ id, game, payout }: Round): void {
  if (payout === null && TableGame.safeParse(game).success) riding.add(id);
  else riding.delete(id);
}
