import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Connection } from './connection.js';

export const BET = JSON.stringify({
  game: 'dice',
  amount: '1.00',
  currency: 'USD',
  params: { target: '50.50', condition: 'above' },
});
const DEPOSIT = JSON.stringify({ amount: '1000000', currency: 'USD' });

const SEATED_AT_ONCE = 1_024;

export interface Load {
  readonly port: number;
  readonly operatorKey: string;
  readonly players: number;
  /** Measured time. Half as long again comes before it, to warm up. */
  readonly seconds: number;
  /** With this, the measured time lasts until so many bets have been made in all. */
  readonly bets?: number;
  /** The key is that of a brand with its own wallet, which takes no deposit. */
  readonly hasOwnWallet?: boolean;
}

export interface LoadResult {
  roundsPerSecond: number;
  p50Ms: number;
  p99Ms: number;
  /** Answers that were not a settled round. They count for nothing. */
  unsettled: number;
}

/** A closed loop of dice bets: each player bets again as soon as the last bet is answered. `bets` counts all. */
export async function runLoad(load: Load): Promise<LoadResult & { bets: number }> {
  const seats = await takeSeats(load);
  const result = await playAt(seats, load);
  for (const { connection } of seats) connection.close();
  return result;
}

export async function takeSeats({ port, operatorKey, players, hasOwnWallet }: Omit<Load, 'seconds'>): Promise<Seat[]> {
  const seats: Seat[] = [];
  while (seats.length < players) {
    const length = Math.min(SEATED_AT_ONCE, players - seats.length);
    seats.push(...(await Promise.all(Array.from({ length }, () => takeSeat(port, operatorKey, hasOwnWallet)))));
  }
  return seats;
}

/** A player whose bet is not settled waits `restMs` before the next. */
export async function playAt(
  seats: readonly Seat[],
  { seconds, bets, restMs = 0 }: Pick<Load, 'seconds' | 'bets'> & { restMs?: number },
): Promise<LoadResult & { bets: number }> {
  const from = performance.now() + seconds * 500;
  const until = bets === undefined ? from + seconds * 1_000 : Infinity;
  const waitsMs: number[] = [];
  let [made, unsettled] = [0, 0];

  const play = async ({ connection, token }: Seat) => {
    for (let sent = performance.now(); sent < until && made !== bets; sent = performance.now()) {
      made++;
      const { status } = await connection.post('/v1/rounds', token, BET);
      const answered = performance.now();
      if (status !== 'settled') unsettled++;
      else if (answered >= from && answered < until) waitsMs.push(answered - sent);
      if (status !== 'settled' && restMs > 0) await sleep(restMs);
    }
  };
  await Promise.all(seats.map(play));
  const measuredMs = Math.min(until, performance.now()) - from;

  const [p50Ms, p99Ms] = [quantile(waitsMs, 0.5), quantile(waitsMs, 0.99)];
  return { roundsPerSecond: (1_000 * waitsMs.length) / measuredMs, p50Ms, p99Ms, unsettled, bets: made };
}

/** The same by another program, which prints `{roundsPerSecond, p50Ms, p99Ms, other}`. */
export async function runLoadScript(
  script: string,
  { port, operatorKey, players, seconds }: Load,
): Promise<LoadResult> {
  const args = [script, ...[port, players, seconds].map(String)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: { CROUPIER_OPERATOR_KEY: operatorKey } });
  const { other, ...figures } = JSON.parse(stdout) as Omit<LoadResult, 'unsettled'> & { other: number };
  return { ...figures, unsettled: other };
}

export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * values.length)] ?? NaN;
}

/** The median of each figure, to three digits or a whole number. */
export function mediansOf(runs: readonly Record<string, number>[]): Record<string, number> {
  const medianOf = (key: string) =>
    quantile(
      runs.map((run) => run[key] ?? NaN),
      0.5,
    );
  const rounded = (value: number) => (value < 100 ? Number(value.toPrecision(3)) : Math.round(value));
  return Object.fromEntries(Object.keys(runs[0] ?? {}).map((key) => [key, rounded(medianOf(key))]));
}

export interface Seat {
  readonly connection: Connection;
  readonly token: string;
}

export async function takeSeat(port: number, operatorKey: string, hasOwnWallet = false): Promise<Seat> {
  const connection = new Connection(port);
  const playerId = `bench-${randomUUID()}`;
  const { token } = await connection.post(
    '/v1/sessions',
    operatorKey,
    JSON.stringify({ playerId, ...(hasOwnWallet && { currency: 'USD' }) }),
  );
  const { code } = hasOwnWallet ? {} : await connection.post(`/v1/players/${playerId}/deposits`, operatorKey, DEPOSIT);
  if (token === undefined || code !== undefined) throw new Error('a player could not be set up');
  return { connection, token };
}
