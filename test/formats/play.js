// What a recorded data folder holds. `call` gives an answer's body, and throws unless it is a success.
import { setTimeout as sleep } from 'node:timers/promises';

const usd = (amount) => ({ amount, currency: 'USD' });
const DICE = { game: 'dice', ...usd('1'), params: { target: '50.50', condition: 'above' } };
const MINES = { game: 'mines', ...usd('1'), params: { mines: 1 } };
const BLACKJACK = { game: 'blackjack', ...usd('1') };
const BRAND = 'aurora';
const MAX_TRIES = 200;

const bet = (call, as, body) => call('/v1/rounds', { as, body });
const act = (call, as, { id }, body) => call(`/v1/rounds/${id}/actions`, { as, body });

async function until(attempt) {
  for (let tries = 0; tries < MAX_TRIES; tries++) if (await attempt()) return;
  throw new Error(`this never came about: ${attempt}`);
}

/** Gives some requests with their answers, which a later release must give again. */
export async function playFirstDay(call) {
  const requests = [];
  const keep = async (path, request) => requests.push({ path, ...request, answer: await call(path, request) });
  await keep('/v1/players/ann/deposits', { body: usd('500'), key: 'first funds' });
  await call('/v1/players/bob/deposits', { body: usd('500') });
  await call('/v1/players/bob/deposits', { body: { amount: '0.5', currency: 'BTC' } });
  await keep('/v1/players/bob/withdrawals', { body: usd('20'), key: 'a withdrawal' });
  await call('/v1/limits', { as: 'ann', body: { kind: 'stake', period: 'month', ...usd('300') } });
  await call('/v1/games/dice/limits', { body: { currency: 'USD', maxStake: '400' } });

  await keep('/v1/rounds', { as: 'ann', body: DICE, key: 'a bet' });
  await bet(call, 'ann', { game: 'scarab-spin', ...usd('1') });
  await bet(call, 'bob', { ...DICE, amount: '0.0001', currency: 'BTC' });
  await until(async () => {
    let round = await bet(call, 'ann', BLACKJACK);
    const double = round.actions.find(({ type }) => type === 'double');
    while (round.status === 'open') round = await act(call, 'ann', round, double ?? round.actions[0]);
    return double;
  });
  const { nextServerSeedHash } = await call('/v1/seeds', { as: 'ann' });
  await keep('/v1/seeds/rotations', { as: 'ann', body: { clientSeed: 'chosen by ann', nextServerSeedHash } });
  await bet(call, 'ann', DICE);

  await keep('/v1/brands', { body: { id: BRAND, name: 'Aurora', currencies: ['USD'] }, key: 'a brand' });
  const offer = { games: ['dice'], rounds: 3, ...usd('1'), expiresAt: '2026-03-01T00:00:00Z' };
  const grant = await call(`/v1/players/cleo/free-rounds?brand=${BRAND}`, { body: offer });
  await call('/v1/rounds', { as: 'cleo', brand: BRAND, body: { ...DICE, freeRoundsId: grant.id } });

  // It is left without a move, and is void by the next day.
  await bet(call, 'bob', MINES);
  return requests;
}

/** Leaves ann a board with one safe tile found, and bob a hand of blackjack. */
export async function playNextDay(call) {
  await until(async () => (await sleep(100), (await call('/v1/rounds?status=void')).items.length > 0));
  await until(async () => {
    const round = await bet(call, 'ann', MINES);
    return (await act(call, 'ann', round, round.actions[0])).status === 'open';
  });
  await until(async () => (await bet(call, 'bob', BLACKJACK)).status === 'open');
}

export async function readEverything(call) {
  const { items: rounds } = await call('/v1/rounds?limit=200');
  const ofOperator = [
    ...['rounds', 'ledger', 'settlements', 'controls/changes'].map((list) => `${list}?limit=200`),
    'controls',
    'brands',
    `players/cleo/free-rounds?brand=${BRAND}`,
    ...rounds.map(({ id }) => `rounds/${id}/events`),
    ...new Set(rounds.map(({ serverSeedHash }) => `seeds/${serverSeedHash}`)),
  ];
  const reads = [
    ...ofOperator.map((path) => ({ path: `/v1/${path}` })),
    ...['ann', 'bob'].flatMap((as) => ['balances', 'seeds', 'limits'].map((path) => ({ path: `/v1/${path}`, as }))),
  ];
  const answers = [];
  // The time of a read is no part of what is stored.
  for (const read of reads) answers.push({ ...read, answer: { ...(await call(read.path, read)), now: undefined } });
  return answers;
}
