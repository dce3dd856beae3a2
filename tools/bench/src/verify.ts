import { betVerifier } from '@croupier/audit';
import { wholeNumber } from '@croupier/cluster';
import { Command } from 'commander';
import { createHmac, randomBytes } from 'node:crypto';
import { quantile } from './load.js';
import { MACHINE } from './machine.js';

const PARAMS = { target: '50.50', condition: 'above' };
const CLIENT_SEED = 'a client seed of the usual length';

export const verifyCommand = new Command('verify')
  .description('verify dice bets on one core, beside a plain createHmac loop')
  .option('--bets <number>', 'bets in each run', wholeNumber(1, 1e8), 1_000_000)
  .option('--runs <number>', 'alternating runs of each; the median is reported', wholeNumber(1, 9), 3)
  .action(measure);

/** Each side counts the bets that won. */
const SIDES = {
  createHmac(serverSeed: string, bets: number): number {
    let won = 0;
    for (let nonce = 0; nonce < bets; nonce++) {
      const word = createHmac('sha256', serverSeed).update(`${CLIENT_SEED}:${nonce}:0`).digest().readUInt32BE();
      if (Math.floor((word * 10_001) / 2 ** 32) > 5_050) won++;
    }
    return won;
  },
  betVerifier(serverSeed: string, bets: number): number {
    const verifier = betVerifier({ game: 'dice', serverSeed, clientSeed: CLIENT_SEED, nonce: 0, params: PARAMS });
    if ('problem' in verifier) throw new Error(verifier.problem.detail);
    let won = 0;
    for (let nonce = 0; nonce < bets; nonce++) if (verifier.at(nonce).multiplier !== '0') won++;
    return won;
  },
};

function measure({ bets, runs }: { bets: number; runs: number }): void {
  const serverSeed = randomBytes(32).toString('hex');
  const [rates, wins] = [{ createHmac: [] as number[], betVerifier: [] as number[] }, new Set<number>()];
  for (let run = 0; run < runs; run++) {
    for (const side of ['createHmac', 'betVerifier'] as const) {
      const startedAt = performance.now();
      wins.add(SIDES[side](serverSeed, bets));
      rates[side].push(Math.round((1_000 * bets) / (performance.now() - startedAt)));
    }
  }
  if (wins.size > 1) throw new Error('the two sides disagree on how many bets won');
  const [loop, verifier] = [quantile(rates.createHmac, 0.5), quantile(rates.betVerifier, 0.5)];
  console.log(`${bets.toLocaleString('en')} dice bets, median of ${runs} runs, on ${MACHINE}`);
  console.table({
    'bets a second': { createHmac: loop, betVerifier: verifier, ratio: Number((verifier / loop).toFixed(2)) },
  });
}
