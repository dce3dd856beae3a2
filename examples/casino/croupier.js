// Runs a Croupier of the example's own, on loopback, in a folder that is removed afterwards.
import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CROUPIER = fileURLToPath(new URL('../../apps/cli/bin/croupier.js', import.meta.url));

/** Gives its URL and operator key. This process ends when Croupier does, and a signal to it ends Croupier. */
export async function startCroupier(port) {
  const folder = mkdtempSync(join(tmpdir(), 'croupier-casino-'));
  // Your shell may name a real deployment's database.
  const env = Object.entries(process.env).filter(([name]) => !/^(CROUPIER_|DATABASE_|KAFKA_)/.test(name));
  // With --demo, the tables of Crash and Slide open by themselves.
  const flags = ['start', '--demo', '--port', port, '--data-dir', folder];
  const child = spawn(process.execPath, [CROUPIER, ...flags], {
    env: { ...Object.fromEntries(env), CROUPIER_DRAND_URL: 'off' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  child.on('exit', (status) => {
    rmSync(folder, { recursive: true, force: true });
    process.exit(status ?? 1);
  });
  for (const event of ['SIGINT', 'SIGTERM', 'exit']) process.on(event, () => child.kill());

  let printed = '';
  await new Promise((resolve) =>
    child.stdout.on('data', (text) => {
      printed = (printed + text).slice(-65_536);
      if (printed.includes('Croupier is ready')) resolve();
    }),
  );
  const keys = JSON.parse(readFileSync(join(folder, 'keys.json'), 'utf8'));
  return { url: /Croupier is ready at (\S+)/.exec(printed)[1], key: keys.CROUPIER_OPERATOR_KEY };
}
