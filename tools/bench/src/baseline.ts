/**
 * What Croupier is measured against: one process, no broker, no event log, no authentication, no input checks, and one
 * transaction of prepared statements for each dice bet. It answers only the calls that the load makes.
 */
import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage } from 'node:http';
import pg from 'pg';

interface Body {
  playerId: string;
  amount: string;
  params: { target: string };
}

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 16 });
await pool.query(`
  DROP SCHEMA IF EXISTS monolith CASCADE;
  CREATE SCHEMA monolith;
  CREATE TABLE monolith.wallets (player text PRIMARY KEY, secret text, plays bigint, funds numeric CHECK (funds >= 0));
  CREATE TABLE monolith.bets (id uuid PRIMARY KEY, player text, request text, result jsonb, UNIQUE (player, request));
  CREATE TABLE monolith.postings (player text, n bigserial, bet uuid, change numeric, PRIMARY KEY (player, n))`);

const toUnits = (amount: string) => BigInt(Math.round(Number(amount) * 1_000_000));

/** Four round trips: the lock with the nonce, then all writes in one statement, between BEGIN and COMMIT. */
async function bet(player: string, request: unknown, { amount, params }: Body): Promise<object> {
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    const { rows } = await client.query<{ secret: string; plays: string; funds: string }>({
      name: 'read',
      text: 'SELECT secret, plays, funds FROM monolith.wallets WHERE player = $1 FOR UPDATE',
      values: [player],
    });
    const [wallet] = rows;
    if (!wallet) throw new Error('no such player');
    const word = createHmac('sha256', wallet.secret).update(`seed:${wallet.plays}:0`).digest().readUInt32BE();
    const [roll, target] = [Math.floor((word * 10_001) / 2 ** 32), Math.round(Number(params.target) * 100)];
    const stake = toUnits(amount);
    const payout = roll > target ? (stake * 9_900n) / BigInt(10_000 - target) : 0n;
    const funds = BigInt(wallet.funds) - stake + payout;
    const result = {
      id: randomUUID(),
      status: 'settled',
      amount,
      params,
      roll,
      payout: `${payout}`,
      funds: `${funds}`,
    };
    await client.query({
      name: 'write',
      text: `WITH wallet AS (UPDATE monolith.wallets SET funds = $2, plays = plays + 1 WHERE player = $1),
               bet AS (INSERT INTO monolith.bets VALUES ($3, $1, $4, $5))
             INSERT INTO monolith.postings (player, bet, change) VALUES ($1, $3, $6), ($1, $3, $7)`,
      values: [player, funds, result.id, request, result, -stake, payout],
    });
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK');
    return { status: String(error) };
  } finally {
    client.release();
  }
}

async function route({ url = '', headers }: IncomingMessage, body: Body): Promise<object> {
  if (url === '/v1/rounds') return bet(headers.authorization?.split(' ')[1] ?? '', headers['idempotency-key'], body);
  if (url === '/v1/sessions') return { token: body.playerId };
  const wallet = [url.split('/')[3], randomBytes(32).toString('hex'), toUnits(body.amount)];
  await pool.query('INSERT INTO monolith.wallets VALUES ($1, $2, 0, $3)', wallet);
  return { balance: body.amount };
}

createServer((request, response) => {
  let text = '';
  request.on('data', (chunk) => (text += String(chunk)));
  request.on('end', () => {
    const answer = text === '' ? Promise.resolve({}) : route(request, JSON.parse(text) as Body);
    void answer.then((value) => response.end(JSON.stringify(value)));
  });
}).listen({ host: '127.0.0.1', port: Number(process.argv[2]), backlog: 4_096 });
