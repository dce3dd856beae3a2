import { CROUPIER, wholeNumber } from '@croupier/cluster';
import { Command } from 'commander';
import { execFileSync } from 'node:child_process';
import { createHmac, randomBytes } from 'node:crypto';
import { quantile } from './load.js';
import { MACHINE } from './machine.js';

/** A paid spin reads 60 bytes. Free spins need a tenth as many blocks again, which the loop is spared. */
const BLOCKS_A_ROUND = 2;

interface Options {
  rounds: number;
  runs: number;
  workers?: number;
  json?: true;
}

export const simulateCommand = new Command('simulate')
  .description('measure croupier simulate on Hanabi beside a createHmac loop that only makes the bytes')
  .option('--rounds <number>', 'rounds in each run', wholeNumber(1, 1e9), 3_000_000)
  .option('--runs <number>', 'alternating runs of each; the median is reported', wholeNumber(1, 9), 3)
  .option('--workers <number>', "the simulator's threads (default: one for each core)", wholeNumber(1, 256))
  .option('--json', 'print the figures as JSON')
  .action(measure);

function makeBytes(seed: string, { rounds }: Options): void {
  for (let nonce = 0; nonce < rounds; nonce++) {
    for (let block = 0; block < BLOCKS_A_ROUND; block++) {
      createHmac('sha256', seed).update(`simulate:${nonce}:${block}`).digest();
    }
  }
}

/** The whole command: its start-up, the rounds, the exact figures and the report. */
function simulate(seed: string, { rounds, workers }: Options): void {
  const flags = ['--seed', seed, '--rounds', String(rounds), ...(workers ? ['--workers', String(workers)] : [])];
  execFileSync(process.execPath, [CROUPIER, 'simulate', 'hanabi', ...flags], { stdio: 'pipe' });
}

function measure(options: Options): void {
  const { rounds, runs, workers, json } = options;
  const seed = randomBytes(32).toString('hex');
  const sides = { createHmac: makeBytes, simulate };
  const taken = { createHmac: [] as number[], simulate: [] as number[] };
  for (let run = 1; run <= runs; run++) {
    for (const side of ['createHmac', 'simulate'] as const) {
      const startedAt = performance.now();
      sides[side](seed, options);
      const seconds = (performance.now() - startedAt) / 1000;
      console.error(`run ${run} of ${runs}, ${side}: ${seconds.toFixed(1)} s`);
      taken[side].push(seconds);
    }
  }

  const [loop, simulator] = [quantile(taken.createHmac, 0.5), quantile(taken.simulate, 0.5)];
  const seconds = { createHmac: Number(loop.toFixed(2)), simulate: Number(simulator.toFixed(2)) };
  const ratio = Number((simulator / loop).toFixed(2));
  if (json) return console.log(JSON.stringify({ machine: MACHINE, rounds, runs, workers, seconds, ratio }));
  console.log(`${rounds.toLocaleString('en')} Hanabi rounds, median of ${runs} runs, on ${MACHINE}`);
  console.table({ seconds: { ...seconds, 'simulate / createHmac': ratio } });
}
