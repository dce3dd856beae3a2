import { createHmac, randomBytes } from 'node:crypto';
import { parse, show } from './amounts.js';
import type { Order, Refusal } from './books.js';
import { type Body, type Dialect, flag, text } from './dialect.js';

const CODES: Record<Refusal, string> = {
  'bad-signature': '403',
  malformed: '400',
  'unknown-player': '101',
  'insufficient-funds': '100',
  'limit-reached': '105',
  'player-disabled': '110',
  'token-expired': '101',
  'rolled-back': '409',
  'other-terms': '400',
  'unknown-bet': '404',
  'unknown-free-spins': '610',
};

function amountIn(value: unknown, least: bigint): bigint {
  const amount = /^\d+(\.\d{1,16})?$/.test(text(value)) ? parse(text(value)) : -1n;
  if (amount < least) throw new TypeError('the amount is not valid');
  return amount;
}

function orderIn(path: string, body: Body): Order {
  if (path === '/freespins/finish')
    return { kind: 'free-spins', id: text(body.issue_id), amount: amountIn(body.amount, 0n) };
  const token = body.session_id === undefined ? undefined : text(body.session_id);
  const account = { playerId: text(body.account_id), currency: text(body.currency), token };
  if (path === '/finish') return { kind: 'finish', ...account, roundId: text(body.round_id) };
  const game = text(body.game_id);
  if (path === '/balance') return { kind: 'balance', ...account, game };

  // The protocol allows a batch, but a bet that came with its win would have been drawn before it was paid for.
  const [only, ...others] = body.transactions as Body[];
  if (!only || others.length > 0) throw new TypeError('there must be one transaction');
  const shared = { id: text(only.id_provider), ...account, game, endsRound: flag(body.finished ?? false) };
  const kind = only.type;
  if (path === '/rollback' && kind === 'rollback')
    return { kind, ...shared, roundId: text(body.round_id_provider), betId: text(only.original_id_provider) };
  if (path === '/betwin' && (kind === 'bet' || kind === 'win'))
    return { kind, ...shared, roundId: text(body.round_id), amount: amountIn(only.amount, 1n) };
  throw new TypeError('there is no such call');
}

export function softswiss(decimals: number): Dialect {
  const secret = randomBytes(24).toString('hex');
  const sign = (body: Buffer) => createHmac('sha256', secret).update(body).digest('hex');
  const error = (status: number, code: string, meta: object) => ({ status, text: JSON.stringify({ code, meta }) });
  return {
    keys: { secret },
    header: 'x-request-sign',
    sign,
    isSigned: (body, signature) => signature === sign(body),
    orderIn,
    answer(result, _body, order) {
      const balance = result.balance === undefined ? undefined : show(result.balance, decimals);
      if (result.refusal)
        return error(400, 'invalid_argument', {
          api_code: CODES[result.refusal],
          api_message: result.refusal,
          balance,
        });
      if (order?.id === undefined || order.kind === 'free-spins')
        return { status: 200, text: `{"balance":"${balance}"}` };
      const transactions = [{ id_provider: order.id, id: result.walletId, bonus_amount: '0.00' }];
      return { status: 200, text: JSON.stringify({ balance, round_id: `r-${order.roundId}`, transactions }) };
    },
    fault: () => error(500, 'internal', { api_code: '500', api_message: 'internal error' }),
  };
}
