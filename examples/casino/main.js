// A casino with one player and its own wallet, which frames Croupier's games. See docs/integrators/launch.md.
import { OperatorClient } from 'croupier/client';
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { startCroupier } from './croupier.js';
import { amountOf, centsOf, Wallet } from './wallet.js';

const [PLAYER, CURRENCY] = ['ann', 'USD'];
const GAMES = ['mines', 'dice', 'plinko', 'blackjack', 'crash'];
const MAX_BODY_BYTES = 64 * 1024;
const DAY_MS = 24 * 60 * 60 * 1000;
const FILES = {
  '/': ['index.html', 'text/html; charset=utf-8'],
  '/page.js': ['page.js', 'text/javascript'],
  '/page.css': ['page.css', 'text/css'],
  '/logo.svg': ['logo.svg', 'image/svg+xml'],
};

const { values: ports } = parseArgs({
  options: { port: { type: 'string', default: '8090' }, 'croupier-port': { type: 'string', default: '8091' } },
});

const secret = randomBytes(32).toString('hex');
const wallet = new Wallet(secret);
const account = { currency: CURRENCY, cents: centsOf('100') };
wallet.accounts.set(PLAYER, account);

const server = createServer();
await once(server.listen(Number(ports.port), '127.0.0.1'), 'listening');
const { port } = server.address();
// To a browser, localhost and 127.0.0.1 are two sites, as a casino and its game server are.
const origin = `http://localhost:${port}`;

console.log('Starting Croupier…');
const croupier = await startCroupier(ports['croupier-port']);
const { key } = await new OperatorClient(croupier).createBrand({
  id: 'harbour',
  name: 'Harbour Lights',
  currencies: [CURRENCY],
  games: GAMES,
  origins: [origin],
  theme: { logo: `${origin}/logo.svg`, accent: '#ff9f5a', background: '#1b1436' },
  wallet: { protocol: 'softswiss', url: `http://127.0.0.1:${port}/wallet`, secret, decimals: 2 },
});
// The brand's key stays on the casino's server. A browser only ever gets a launch's URL.
const brand = new OperatorClient({ url: croupier.url, key });

/** What the page can ask for. A real casino would know the player by its own sign-in. */
const API = {
  '/api/account': () => ({ player: PLAYER, balance: amountOf(account.cents), currency: CURRENCY }),
  '/api/launch': ({ game, isDemo }) =>
    isDemo
      ? brand.launchDemo({ game, returnUrl: `${origin}/` })
      : brand.launch({ game, returnUrl: `${origin}/`, playerId: PLAYER, currency: CURRENCY }),
  '/api/deposit': ({ amount }) => {
    account.cents += centsOf(amount);
    return {};
  },
  '/api/free-rounds': ({ game }) => {
    // The wallet will be paid their winnings under this key.
    const idempotencyKey = randomUUID();
    wallet.grants.set(idempotencyKey, { account });
    const expiresAt = new Date(Date.now() + DAY_MS).toISOString();
    const grant = { games: [game], rounds: 5, amount: '0.50', currency: CURRENCY, expiresAt };
    return brand.grantFreeRounds(PLAYER, grant, { idempotencyKey });
  },
};

async function bodyOf(request) {
  let body = Buffer.alloc(0);
  for await (const chunk of request) {
    body = Buffer.concat([body, chunk]);
    if (body.length > MAX_BODY_BYTES) throw new Error(`a body has at most ${MAX_BODY_BYTES} bytes`);
  }
  return body;
}

async function answer(request) {
  const { url, headers } = request;
  if (url.startsWith('/wallet/'))
    return wallet.answer(url.slice('/wallet'.length), await bodyOf(request), headers['x-request-sign']);
  if (!Object.hasOwn(API, url)) return { status: 404, json: { error: 'nothing is here' } };
  if (headers.origin !== origin) return { status: 403, json: { error: `open the casino at ${origin}/` } };
  return { status: 200, json: await API[url](JSON.parse(await bodyOf(request))) };
}

server.on('request', async (request, response) => {
  const [file, type] = FILES[request.url] ?? [];
  if (file)
    return response.setHeader('content-type', type).end(readFileSync(new URL(`public/${file}`, import.meta.url)));
  const { status, json } = await answer(request).catch((error) => ({ status: 500, json: { error: error.message } }));
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
});

console.log(`
Back office   ${croupier.url}/#/office
Brand's key   ${key}

The casino is open at ${origin}/`);
