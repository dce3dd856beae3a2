// Records the next stored format, from this checkout's build or from the `croupier` file that is named.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { playFirstDay, playNextDay, readEverything } from './play.js';
import { clockAt, FORMATS, pack } from './stored.js';

// In the past, so a test that failed to set its clock back would find the open rounds ended at once.
const [FIRST_DAY, NEXT_DAY, REOPENED] = ['2026-01-14T10:00:00Z', '2026-01-15T11:00:00Z', '2026-01-15T12:00:00Z'];

const [croupier = 'apps/cli/bin/croupier.js'] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'croupier-format-'));
const data = join(scratch, 'data');
const { PATH } = process.env;

async function withServer(time, work) {
  const server = spawn(process.execPath, [croupier, 'start', '--port', '0', '--data-dir', data], {
    env: { PATH, ...clockAt(time) },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    let output = '';
    server.stdout.on('data', (text) => (output += text));
    while (!output.includes('Operator key')) {
      if (server.exitCode !== null) throw new Error(`${croupier} did not start`);
      await sleep(100);
    }
    const [url] = /http:\S+/.exec(output);
    const keys = JSON.parse(readFileSync(join(data, 'keys.json'), 'utf8'));
    return await work(callerOf(url, keys), url, keys);
  } finally {
    server.kill();
    await exited;
  }
}

/** Calls as the operator, or `as` a player of a `brand`. */
function callerOf(url, keys) {
  return async function call(path, { as, brand, body, key = crypto.randomUUID() } = {}) {
    const sessions = `/v1/sessions${brand ? `?brand=${brand}` : ''}`;
    const token = as ? (await call(sessions, { body: { playerId: as } })).token : keys.CROUPIER_OPERATOR_KEY;
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', 'idempotency-key': key };
    const response = await fetch(url + path, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) });
    if (![200, 201].includes(response.status)) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  };
}

mkdirSync(FORMATS, { recursive: true });
const folder = join(FORMATS, String(Math.max(0, ...readdirSync(FORMATS).map(Number).filter(Boolean)) + 1));
const draft = mkdtempSync(`${FORMATS}-draft-`);
const save = (name, value) => writeFileSync(join(draft, name), `${JSON.stringify(value)}\n`);
try {
  const requests = await withServer(FIRST_DAY, playFirstDay);
  await withServer(NEXT_DAY, async (call, url, { CROUPIER_AUDITOR_KEY }) => {
    await playNextDay(call);
    save('answers.json', { reopenAt: REOPENED, answers: [...(await readEverything(call)), ...requests] });
    for (const name of ['openapi.json', 'asyncapi.json']) save(name, await call(`/docs/${name}`));
    execFileSync(process.execPath, [croupier, 'export', '--url', url, '--out', join(draft, 'export.jsonl.gz')], {
      env: { PATH, CROUPIER_AUDITOR_KEY },
      stdio: 'ignore',
    });
  });
  pack(data, join(draft, 'data.tar.br'));
  renameSync(draft, folder);
  console.log(`Recorded ${folder}. Commit it, and never change it.`);
} finally {
  for (const leftover of [scratch, draft]) rmSync(leftover, { recursive: true, force: true });
}
