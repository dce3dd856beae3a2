/** Against a server that answers whatever it is told to. A sound wallet is in test/simulation/wallet-links.spec.ts. */
import { walletSecretContext } from '@croupier/contracts';
import { Sealer } from '@croupier/crypto';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { parseExactly } from './exact-json.js';
import { openLink } from './http-link.js';
import { softswiss } from './softswiss.js';
import { WalletLinks } from './wallet-links.js';

const RSA_KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
const BET = { kind: 'debit', id: 'b', roundId: 'r', game: 'dice', playerId: 'ann', currency: 'USD', amount: '1.00' };

let respond, url, paths;
const server = createServer((request, response) => {
  paths.push(request.url);
  request.resume().on('end', () => respond(response));
});
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${server.address().port}/private-path/`;
});
beforeEach(() => (paths = []));
afterAll(() => server.close());

const answering = (status, body) => (response) =>
  response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));

async function outcomeOf(protocol, responder, request = BET, settings = {}) {
  respond = responder;
  const link = openLink({ protocol, url, ...settings }, protocol === 'hub88' ? RSA_KEY : 'secret');
  return link.send(request).finally(() => link.close());
}

test("the signature is that of Beexar's SDK", () => {
  const published = '77325902caca812dc259733aacd046b73817372c777b8d95b402647474516e13';
  expect(softswiss.signerOf('secret')(Buffer.from('{}'))).toBe(published);
});

test('numbers are read as they are written, and strings are left alone', () => {
  const text = '{"a":9223372036854775807,"b":"1 \\" 2\\\\","c":[-1.5e3],"7":null}';
  expect(parseExactly(text)).toEqual({ a: '9223372036854775807', b: '1 " 2\\', c: ['-1.5e3'], 7: null });
  for (const broken of ['', '"', '5', 'null', `"${'\\"'.repeat(30_000)}`]) expect(parseExactly(broken)).toEqual({});
});

test('a redirect is not followed', async () => {
  const redirect = (response) => response.writeHead(307, { location: `${url}elsewhere` }).end();
  const cause = 'it answered with a redirect (HTTP 307), which is not followed';
  expect(await outcomeOf('softswiss', redirect)).toEqual({ outcome: 'unknown', cause });
  expect(paths).toEqual(['/private-path/betwin']);
});

test('an answer is cut off at its size limit, and when it never ends', async () => {
  const padded = (length) => answering(200, '{"balance":"1"}'.padEnd(length));
  expect((await outcomeOf('softswiss', padded(65_536))).outcome).toBe('confirmed');
  expect((await outcomeOf('softswiss', padded(65_537))).cause).toBe('its answer is over 65536 bytes');
  const endless = (response) => response.writeHead(200).write('{');
  expect((await outcomeOf('softswiss', endless, BET, { timeoutMs: 500 })).cause).toBe('it gave no answer in 500 ms');
});

test.each([
  ['softswiss', 200, {}],
  ['softswiss', 200, '<html>private</html>'],
  ['softswiss', 200, { balance: '5', meta: { api_code: '100' } }],
  ['softswiss', 400, 'private'],
  ['softswiss', 400, { meta: { api_code: 'private\x1b[2J' } }],
  ['softswiss', 400, { meta: { api_code: '503', api_message: 'private' } }],
  ['softswiss', 500, { meta: { api_code: '100' } }],
  ['hub88', 200, { balance: 5 }],
  ['hub88', 200, { status: 'RS_private' }],
  ['hub88', 502, { status: 'RS_OK' }],
])('%s: HTTP %i with %j is neither yes nor no, and is not quoted', async (protocol, status, body) => {
  const outcome = await outcomeOf(protocol, answering(status, body));
  expect(outcome).toEqual({ outcome: 'unknown', cause: expect.not.stringContaining('private') });
});

test("a balance is rounded down and never negative, and a wallet's id that cannot be stored is left out", async () => {
  const confirmed = (balance, id) =>
    outcomeOf('softswiss', answering(200, { balance, transactions: [{ id_provider: 'b', id }] }));
  expect(await confirmed('7.999', 12)).toEqual({ outcome: 'confirmed', walletBalance: '7.99', walletId: '12' });
  expect(await confirmed('-3', 'a\0b')).toEqual({ outcome: 'confirmed', walletBalance: '0.00' });
  expect(await confirmed('1e9', 'x'.repeat(256))).toEqual({ outcome: 'confirmed' });
});

test("hub88: another currency's balance is dropped, and an unknown bet has nothing to roll back", async () => {
  const inEuros = answering(200, { status: 'RS_OK', currency: 'EUR', balance: 5 });
  expect(await outcomeOf('hub88', inEuros)).toEqual({ outcome: 'confirmed' });
  const unknownBet = answering(200, { status: 'RS_ERROR_TRANSACTION_DOES_NOT_EXIST' });
  const then = (kind) => outcomeOf('hub88', unknownBet, { ...BET, kind, debitId: 'a', endsRound: true });
  expect([(await then('rollback')).outcome, (await then('credit')).outcome]).toEqual(['confirmed', 'refused']);
});

test('hub88: an amount over 64 bits is not sent', async () => {
  const sent = (amount) => outcomeOf('hub88', answering(200, { status: 'RS_OK' }), { ...BET, amount });
  expect((await sent('92233720368547.75807')).outcome).toBe('confirmed');
  expect((await sent('92233720368547.75808')).outcome).toBe('refused');
  expect(paths).toHaveLength(1);
});

describe("a process's links", () => {
  const KEY = '1'.repeat(64);
  const brandWith = (secret, settings = {}) => ({
    id: 'acme',
    wallet: { protocol: 'softswiss', url, ...settings },
    sealedSecret: new Sealer([KEY]).seal(Buffer.from(secret), walletSecretContext('acme')),
  });

  test('a link lasts until its wallet or its secret changes', async () => {
    const links = new WalletLinks(['2'.repeat(64), KEY]);
    const first = links.of(brandWith('a'));
    expect(links.secretOf(brandWith('a'))).toBe('a');
    expect(links.of({ ...brandWith('a'), name: 'Renamed' })).toBe(first);
    expect(links.of(brandWith('b'))).not.toBe(first);
    const coarse = links.of(brandWith('b', { decimals: { USD: 2, ETH: 18 } }));
    expect(['USD', 'ETH', 'BTC'].map((code) => coarse.decimalsOf(code))).toEqual([2, 16, 16]);
    expect(links.of({ id: 'acme', wallet: null })).toBeUndefined();
    await links.close();
  });

  test.each([[undefined], [['2'.repeat(64)]]])('with the keys %j the wallet is down, and says why', async (keys) => {
    const link = new WalletLinks(keys).of(brandWith('a'));
    expect(link.admit()).toBe(false);
    expect((await link.send(BET)).problem.code).toBe('wallet_unavailable');
    const owed = { outcome: 'unknown', cause: expect.stringContaining('CROUPIER_BRAND_KEY') };
    expect(await link.send({ ...BET, kind: 'credit' })).toEqual(owed);
  });
});
