/** The SOFTSWISS-style wallet, as Beexar publishes it: decimal strings, under an HMAC of the body. */
import type { ProblemCode } from '@croupier/contracts';
import { unitsOf } from '@croupier/money';
import { createHmac, createSecretKey } from 'node:crypto';
import { ANY_GAME, type Fields, fieldsIn, matching, type Protocol, type Question, type Reading } from './protocol.js';

const REFUSALS: Partial<Record<string, readonly [meaning: string, code?: ProblemCode]>> = {
  100: ['insufficient funds', 'insufficient_funds'],
  101: ['invalid player'],
  105: ['bet limit reached', 'limit_reached'],
  106: ['over the maximum bet', 'limit_reached'],
  107: ['game forbidden'],
  110: ['player disabled'],
  153: ['country restricted'],
  154: ['currency not allowed'],
  400: ['malformed request'],
  403: ['wrong signature'],
  404: ['not found'],
  409: ['already rolled back'],
  605: ['free spins cancelled'],
  610: ['unknown free spins'],
};

const BALANCE = /^-?\d{1,40}(\.\d{1,40})?$/;

function fieldsFor(call: Question): [path: string, fields: object] | undefined {
  if (call.kind === 'free-total') return ['/freespins/finish', { issue_id: call.freeRounds, amount: call.amount }];
  const account = { account_id: call.playerId, currency: call.currency, session_id: call.token };
  if (call.kind === 'balance') return ['/balance', { ...account, game_id: call.game ?? ANY_GAME }];
  // The wallet would take a free round's stake from the player.
  if (call.freeRounds !== undefined) return undefined;

  const { id: id_provider, game: game_id, roundId: round_id, amount } = call;
  if (call.kind === 'rollback') {
    const transactions = [{ id_provider, type: 'rollback', original_id_provider: call.debitId }];
    return ['/rollback', { ...account, game_id, round_id_provider: round_id, finished: call.endsRound, transactions }];
  }
  const finished = call.kind === 'credit';
  if (finished && unitsOf(amount) === 0n) return ['/finish', { ...account, round_id }];
  const transactions = [{ id_provider, type: finished ? 'win' : 'bet', amount }];
  return ['/betwin', { ...account, game_id, round_id, finished, transactions }];
}

function readError(status: number, apiCode: string): Reading {
  const [meaning, code = 'wallet_refused'] = REFUSALS[apiCode] ?? [];
  const cause = `it answered with code ${apiCode}${meaning ? ` (${meaning})` : ''}`;
  const isFault = status >= 500 || apiCode.startsWith('5');
  return isFault ? { outcome: 'unknown', cause } : { outcome: 'refused', code, cause };
}

function read(call: Question, status: number, answer: Fields): Reading | undefined {
  const apiCode = matching(fieldsIn(answer.meta).api_code, /^\d{3}$/);
  if (apiCode) return status >= 400 ? readError(status, apiCode) : undefined;

  const entries = Array.isArray(answer.transactions) ? answer.transactions.map(fieldsIn) : [];
  const entry = call.kind === 'balance' ? undefined : entries.find(({ id_provider }) => id_provider === call.id);
  const balance = matching(answer.balance, BALANCE);
  // A bare 200 could come from any server, and confirms nothing.
  return status === 200 && (entry ?? balance) ? { outcome: 'confirmed', id: entry?.id, balance } : undefined;
}

export const softswiss = {
  decimals: 16,
  totalsFreeRounds: true,
  signatureHeader: 'x-request-sign',
  signerOf(secret: string) {
    const key = createSecretKey(secret, 'utf8');
    return (body: Buffer) => createHmac('sha256', key).update(body).digest('hex');
  },
  write(question) {
    const message = fieldsFor(question);
    return message && { path: message[0], body: JSON.stringify(message[1]) };
  },
  read,
} satisfies Protocol;
