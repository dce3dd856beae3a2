import { readFileSync } from 'node:fs';
import { croupier, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
afterAll(scratch.remove);

const FILE = 'test/fixtures/export-v1.jsonl';
const log = readFileSync(FILE, 'utf8');
const lines = log.trimEnd().split('\n');
const clean = croupier(['replay', FILE, '--json']);

test('an honest log passes', async () => {
  expect(JSON.parse((await clean).stdout)).toMatchObject({ ok: true, rounds: 14, verified: 11, awaitingReveal: 2 });
  expect(await croupier(['replay', FILE])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('OK: no findings'),
  });
});

test.each([
  ['CRLF', [log.replaceAll('\n', '\r\n')]],
  ['a byte-order mark', [`\uFEFF${log}`]],
  ['UTF-16', [Buffer.from(`\uFEFF${log}`, 'utf16le')]],
  ['blank lines', [`\n${log.replaceAll('\n', '\n \n')}`]],
  ['no last newline', [log.trimEnd()]],
  ['two parts', [lines.slice(0, 30).join('\n'), lines.slice(30).join('\n')]],
])('%s changes nothing', async (_name, parts) => {
  expect(await croupier(['replay', ...parts.map(scratch.write), '--json'])).toEqual(await clean);
});

test('a finding names the line, the round and the cause', async () => {
  const number = lines.findIndex((line) => /round\.ended.*"payout":"2.000000"/.test(line));
  const file = scratch.write(lines.with(number, lines[number].replace('"2.000000"', '"1.999999"')).join('\n'));
  const { status, stdout } = await croupier(['replay', file]);
  expect(stdout).toContain(`rules_broken  ${file}:${number + 1}  round ${JSON.parse(lines[number]).subject}`);
  expect(stdout).toContain('payout is "1.999999", not "2.000000"');
  expect(status).toBe(1);
});

test("a log's text cannot write to the terminal", async () => {
  const { stdout } = await croupier([
    'replay',
    scratch.write(log.replace('"subject":"ann"', '"subject":"\\u009b2J\\u202e"')),
  ]);
  expect(stdout).toContain('player "\\u{9b}2J\\u{202e}"');
});

test.each([
  ['cut in mid-line', `${lines[0]}\n${lines[1].slice(0, 50)}`, ':2: the line is not JSON'],
  ['no log', '{"name":"croupier"}', ':1: the line is not an event'],
  ['empty', '\n', ' is empty'],
  ['one endless line', 'x'.repeat(2 ** 21), ':1: the line is longer than 1 MiB'],
  [
    'nested without end',
    `{"specversion":${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
    `:1: specversion${'.0'.repeat(15)}: is nested`,
  ],
])('a file that is %s is unusable', async (_name, content, message) => {
  const file = scratch.write(content);
  expect(await croupier(['replay', file])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(file + message),
  });
});

test('a missing file is unusable', async () => {
  expect(await croupier(['replay', scratch.path('absent')])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ENOENT'),
  });
});
