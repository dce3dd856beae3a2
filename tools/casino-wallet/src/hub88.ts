import { generateKeyPairSync, sign, verify } from 'node:crypto';
import { stepOf } from './amounts.js';
import type { Order, Refusal } from './books.js';
import { type Body, type Dialect, flag, text } from './dialect.js';

const UNIT = stepOf(5);

const STATUSES: Record<Refusal, string> = {
  'bad-signature': 'INVALID_SIGNATURE',
  malformed: 'WRONG_SYNTAX',
  'unknown-player': 'INVALID_TOKEN',
  'insufficient-funds': 'NOT_ENOUGH_MONEY',
  'limit-reached': 'LIMIT_REACHED',
  'player-disabled': 'USER_DISABLED',
  'token-expired': 'TOKEN_EXPIRED',
  'rolled-back': 'DUPLICATE_TRANSACTION',
  'other-terms': 'DUPLICATE_TRANSACTION',
  'unknown-bet': 'TRANSACTION_DOES_NOT_EXIST',
  'unknown-free-spins': 'UNKNOWN',
};

function orderIn(path: string, body: Body, source: string): Order {
  text(body.request_uuid);
  const account = { playerId: text(body.supplier_user), token: text(body.token), game: text(body.game_code) };
  if (path === '/user/balance') return { kind: 'balance', ...account };
  const shared = {
    id: text(body.transaction_uuid),
    ...account,
    roundId: text(body.round),
    endsRound: flag(body.round_closed),
  };
  if (path === '/transaction/rollback')
    return { kind: 'rollback', ...shared, betId: text(body.reference_transaction_uuid) };

  // JSON.parse would round a 64-bit integer.
  const amount = BigInt(text(/[{,]\s*"amount":\s*(\d+)\s*[,}]/.exec(source)?.[1])) * UNIT;
  const terms = { amount, currency: text(body.currency), reward: body.is_free ? text(body.reward_uuid) : undefined };
  if (path === '/transaction/bet') return { kind: 'bet', ...shared, ...terms };
  if (path === '/transaction/win')
    return { kind: 'win', ...shared, ...terms, betId: text(body.reference_transaction_uuid) };
  throw new TypeError('there is no such call');
}

export function hub88(): Dialect {
  const pair = () => generateKeyPairSync('rsa', { modulusLength: 2048 });
  const [ours, providers] = [pair(), pair()];
  const head = (status: string, body: Body) => ({ user: body.supplier_user, status, request_uuid: body.request_uuid });
  return {
    keys: {
      privateKey: providers.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
      publicKey: ours.publicKey.export({ type: 'spki', format: 'pem' }).toString(),
    },
    header: 'x-hub88-signature',
    sign: (body) => sign('sha256', body, ours.privateKey).toString('base64'),
    isSigned: (body, signature) => verify('sha256', body, providers.publicKey, Buffer.from(signature, 'base64')),
    orderIn,
    answer(result, body) {
      const fields = result.refusal
        ? head(`RS_ERROR_${STATUSES[result.refusal]}`, body)
        : { ...head('RS_OK', body), currency: result.currency };
      const balance = result.balance === undefined ? '' : `,"balance":${result.balance / UNIT}`;
      return { status: 200, text: `${JSON.stringify(fields).slice(0, -1)}${balance}}` };
    },
    fault: (body) => ({ status: 200, text: JSON.stringify(head('RS_ERROR_UNKNOWN', body)) }),
  };
}
