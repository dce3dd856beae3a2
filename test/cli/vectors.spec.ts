import { currentGames, sharedGames } from '@croupier/games';
import { createHmac } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { bytesOf, drawOf, sha256 } from '../support/outsider.js';
import { base64, pathOf, proofOf, rootOf, Signer } from '../support/signed-log.js';
import { makeVectors } from '../support/vectors.js';

const FILE = 'docs/auditors/test-vectors.jsonl';

const read = () =>
  readFileSync(FILE, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const ofKind = (kind) => read().filter((vector) => vector.kind === kind);
const byName = (vectors) => Object.fromEntries(vectors.map((vector) => [vector.name, vector]));

// Only a missing vector is ever written. If one fails, a released format or game has changed.
test('the published vectors are what the code gives', () => {
  const made = JSON.parse(JSON.stringify(makeVectors()));
  const known = byName(read());
  const missing = made.filter(({ name }) => !(name in known));
  if (process.env.UPDATE_GOLDEN) appendFileSync(FILE, missing.map((each) => `${JSON.stringify(each)}\n`).join(''));
  expect(byName(read())).toEqual(byName(made));
  expect(read()).toHaveLength(made.length);
});

test("the second implementation of the log gives the log's vectors", () => {
  const lines = ofKind('leaf').map(({ line }) => line);
  const root = (leaves) => rootOf(leaves).toString('base64');
  expect(lines).toHaveLength(7);
  for (const { line, hash } of ofKind('leaf')) expect(root([line])).toBe(hash);
  for (const tree of ofKind('tree')) expect(root(lines.slice(0, tree.size))).toBe(tree.root);
  for (const { index, hashes } of ofKind('inclusion')) expect(base64(pathOf(index, lines))).toEqual(hashes);
  for (const { from, hashes } of ofKind('consistency')) expect(base64(proofOf(from, lines))).toEqual(hashes);
  const [{ secretKey, origin, completeAt, key, note, witnessNote }] = ofKind('checkpoint');
  const signer = new Signer(secretKey, origin);
  expect([signer.key, signer.note(lines, completeAt), signer.treeHead(lines)]).toEqual([key, note, witnessNote]);
});

test("Node's own crypto gives the streams, the chain, and the draws of dice and Mines", () => {
  for (const { serverSeed, serverSeedHash, bytes, ...seeds } of ofKind('stream'))
    expect([sha256(serverSeed), bytesOf(serverSeed, seeds, 72).toString('hex')]).toEqual([serverSeedHash, bytes]);
  for (const { hash, salt, link, chain, bytes } of ofKind('table')) {
    expect(Array.from({ length: link }).reduce(sha256, hash)).toBe(chain);
    expect(createHmac('sha256', hash).update(salt).digest('hex')).toBe(bytes);
  }
  const rounds = ofKind('round').filter(({ game, scheme }) => ['dice', 'mines'].includes(game) && scheme !== 'uniform');
  expect(rounds).toHaveLength(9);
  for (const round of rounds) expect(drawOf(round.serverSeed, round)).toEqual(round.draw);
  const { 'dice@1 word passed over': uniform, 'dice@1 same word kept': standard } = byName(read());
  expect([uniform.bytesUsed, standard.bytesUsed]).toEqual([8, 4]);
});

test('every payout is the stake times the fraction, rounded down, up to the cap', () => {
  const units = (amount) => BigInt(amount.replace('.', ''));
  for (const { name, amount, fraction, maxPayout, payout } of ofKind('round')) {
    const [over, under] = fraction.split('/').map(BigInt);
    const prize = (units(amount) * over) / under;
    expect([name, units(payout)]).toEqual([name, prize < units(maxPayout) ? prize : units(maxPayout)]);
  }
});

test("the page gives each game's settings as they are", () => {
  const page = readFileSync('docs/auditors/vectors.md', 'utf8');
  const rows = [...page.matchAll(/^\| (`[a-z-]+`(?:, `[a-z-]+`)*) +\| `(\{.*?\})` /gm)];
  const stated = rows.flatMap(([, games, settings]) => games.match(/[a-z-]+/g).map((id) => [id, JSON.parse(settings)]));
  const games = [...currentGames, ...sharedGames].map(([id, { settings }]) => [id, settings]);
  expect(Object.fromEntries(stated)).toEqual(Object.fromEntries(games));
});
