import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const KINDS = [
  'service killed',
  'PostgreSQL killed',
  'connections cut',
  'malformed message',
  'shard added',
  'shard frozen',
];

test('a short chaos run loses nothing, and pays nothing twice', async () => {
  const size = [
    '--faults',
    String(KINDS.length),
    '--rounds',
    '0',
    '--players',
    '26',
    '--brokers',
    '1',
    '--shards',
    '1',
    '--replicas',
    '1',
  ];
  const args = ['tools/chaos/dist/main.js', ...size, '--json', '--only', ...KINDS];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args).catch((failed) => failed);
  if (!stdout) throw new Error(stderr);

  const { ok, breaches, recoveries, rounds, ownWalletRounds, answersChecked } = JSON.parse(stdout);
  expect({ ok, breaches }).toEqual({ ok: true, breaches: [] });
  expect(recoveries.map(({ kind }) => kind).sort()).toEqual(['no fault', ...KINDS].sort());
  expect(Math.min(rounds, answersChecked)).toBeGreaterThan(200);
  expect(ownWalletRounds).toBeGreaterThan(20);
}, 420_000);
