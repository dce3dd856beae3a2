// Installs and builds whatever is missing or stale. It runs on a fresh clone, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(what, command) {
  console.error(`${what}…`);
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8', maxBuffer: 2 ** 26 });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n"${command}" failed.`);
  process.exit(1);
}

const stampFile = 'node_modules/.installed-lock';
const stamp = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
if (!existsSync(stampFile) || readFileSync(stampFile, 'utf8') !== stamp) {
  run('Installing dependencies', 'npm ci --include=dev --ignore-scripts --no-audit --no-fund');
  writeFileSync(stampFile, stamp);
}
run('Building', 'npx --no -- nx run-many --target build --output-style static');
