/** The Hub88-style wallet: 64-bit integers in 1/100,000, under an RSA signature of the body. */
import type { ProblemCode } from '@croupier/contracts';
import { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
import { createPrivateKey, randomUUID, sign } from 'node:crypto';
import { promisify } from 'node:util';
import {
  ANY_GAME,
  type Fields,
  matching,
  type Message,
  type Protocol,
  type Question,
  type Reading,
} from './protocol.js';

const DECIMALS = 5;
const MAX_UNITS = 2n ** 63n - 1n;

/** After any other error, the protocol says that a bet must be rolled back. */
const NOTHING_APPLIED: Partial<Record<string, ProblemCode>> = {
  RS_ERROR_NOT_ENOUGH_MONEY: 'insufficient_funds',
  RS_ERROR_LIMIT_REACHED: 'limit_reached',
};

/** With a callback it runs in Node's thread pool, and a signature takes about a millisecond. */
const signInPool = promisify(sign);

function write(call: Question): Message | undefined {
  if (call.kind === 'free-total') return undefined;
  const account = {
    // A repeated one gets its first answer, even if that was a passing fault. The transaction's id is what must not change.
    request_uuid: randomUUID(),
    token: call.token ?? call.playerId,
    game_code: call.game ?? ANY_GAME,
    // Hub88 reads the first from a supplier, and an operator's wallet reads the second from Hub88.
    supplier_user: call.playerId,
    user: call.playerId,
  };
  if (call.kind === 'balance') return { path: '/user/balance', body: JSON.stringify(account) };

  const transaction = {
    ...account,
    transaction_uuid: call.id,
    supplier_transaction_id: call.id,
    reference_transaction_uuid: call.kind === 'debit' ? undefined : call.debitId,
    round: call.roundId,
    round_closed: call.kind === 'rollback' ? call.endsRound : call.kind === 'credit',
  };
  if (call.kind === 'rollback') return { path: '/transaction/rollback', body: JSON.stringify(transaction) };

  const units = unitsOf(call.amount) * 10n ** BigInt(DECIMALS - decimalsOf(call.amount));
  if (units > MAX_UNITS) return undefined;
  const terms = { currency: call.currency, is_free: call.freeRounds !== undefined, reward_uuid: call.freeRounds };
  // JSON.stringify cannot write an integer over 2^53.
  const body = `{"amount":${units},${JSON.stringify({ ...transaction, ...terms }).slice(1)}`;
  return { path: call.kind === 'debit' ? '/transaction/bet' : '/transaction/win', body };
}

function read(call: Question, httpStatus: number, answer: Fields): Reading | undefined {
  const status = matching(answer.status, /^RS_[A-Z_]{1,40}$/);
  if (!status || httpStatus >= 500 || (status === 'RS_OK' && httpStatus !== 200)) return undefined;

  const isNothingToUndo = call.kind === 'rollback' && status === 'RS_ERROR_TRANSACTION_DOES_NOT_EXIST';
  if (status === 'RS_OK' || isNothingToUndo) {
    const isOurCurrency = (answer.currency ?? call.currency) === call.currency;
    const units = isOurCurrency ? matching(answer.balance, /^-?\d{1,20}$/) : undefined;
    return { outcome: 'confirmed', balance: units && formatAmount(BigInt(units), DECIMALS) };
  }

  const cause = `it answered ${status}`;
  if (status === 'RS_ERROR_UNKNOWN') return { outcome: 'unknown', cause };
  const code = NOTHING_APPLIED[status];
  if (call.kind === 'debit' && !code) return { outcome: 'unknown', cause, isFinal: true };
  return { outcome: 'refused', code: code ?? 'wallet_refused', cause };
}

export const hub88 = {
  decimals: DECIMALS,
  totalsFreeRounds: false,
  signatureHeader: 'x-hub88-signature',
  signerOf(secret: string) {
    const key = createPrivateKey(secret);
    if (key.asymmetricKeyType !== 'rsa') throw new Error('the key is not an RSA key');
    return async (body: Buffer) => (await signInPool('sha256', body, key)).toString('base64');
  },
  write,
  read,
} satisfies Protocol;
