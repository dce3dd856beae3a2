// A SOFTSWISS-style wallet, as Croupier calls it. See docs/integrators/own-wallet.md.
// It is in memory. Yours must commit each call's balance and its record in one transaction, before it answers.
import { createHmac, randomUUID, timingSafeEqual } from 'node:crypto';

class Refusal extends Error {
  constructor(apiCode, message, balance) {
    super(message);
    this.meta = { api_code: apiCode, api_message: message, balance };
  }
}

/** Money is whole cents. The brand says `decimals: 2`, so Croupier sends nothing finer. */
export function centsOf(amount) {
  const match = typeof amount === 'string' && /^(\d{1,15})(?:\.(\d{1,2})0*)?$/.exec(amount);
  if (!match) throw new Refusal('400', 'an amount is a decimal string of whole cents, such as "1.50"');
  return BigInt(match[1] + (match[2] ?? '').padEnd(2, '0'));
}

export const amountOf = (cents) => `${cents / 100n}.${String(cents % 100n).padStart(2, '0')}`;

export class Wallet {
  /** By player: `{ currency, cents }`. */
  accounts = new Map();
  /** By the idempotency key of a grant of free rounds: `{ account, isPaid }`. */
  grants = new Map();
  /** By Croupier's id: `{ id, change, isRolledBack }`. A call may come twice, and must act once. */
  #transactions = new Map();
  #secret;

  constructor(secret) {
    this.#secret = secret;
  }

  /** `body` is the raw bytes, since those are what is signed. */
  answer(path, body, signature = '') {
    try {
      const expected = Buffer.from(createHmac('sha256', this.#secret).update(body).digest('hex'));
      const given = Buffer.from(signature);
      if (given.length !== expected.length || !timingSafeEqual(given, expected))
        throw new Refusal('403', 'wrong signature');
      return { status: 200, json: this.#call(path, JSON.parse(body)) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: 400, json: { code: 'invalid_argument', msg: error.message, meta: error.meta } };
    }
  }

  #call(path, call) {
    if (path === '/freespins/finish') return this.#payFreeRounds(call);
    const account = this.accounts.get(call.account_id);
    if (!account) throw new Refusal('101', 'no such player');
    if (call.currency !== account.currency) throw new Refusal('154', 'not the currency of the account');
    if (path === '/balance' || path === '/finish') return { balance: amountOf(account.cents) };
    if (path !== '/betwin' && path !== '/rollback') throw new Refusal('404', 'no such call');

    // Croupier sends one transaction a call. With more, all of them or none would have to apply.
    if (call.transactions?.length !== 1) throw new Refusal('400', 'one transaction is expected');
    const [transaction] = call.transactions;
    const id = path === '/betwin' ? this.#move(account, transaction) : this.#rollBack(account, transaction);
    return {
      balance: amountOf(account.cents),
      round_id: call.round_id ?? call.round_id_provider,
      transactions: [{ id_provider: transaction.id_provider, id, bonus_amount: '0' }],
    };
  }

  #move(account, { id_provider, type, amount }) {
    const known = this.#transactions.get(id_provider);
    if (known?.isRolledBack) throw new Refusal('409', 'already rolled back');
    if (known) return known.id;
    const change = type === 'win' ? centsOf(amount) : -centsOf(amount);
    if (account.cents + change < 0n) throw new Refusal('100', 'insufficient funds', amountOf(account.cents));
    account.cents += change;
    const id = randomUUID();
    this.#transactions.set(id_provider, { id, change });
    return id;
  }

  /** A rollback can overtake its bet. It is remembered, so that the bet is refused when it comes. */
  #rollBack(account, { original_id_provider }) {
    const bet = this.#transactions.get(original_id_provider) ?? { id: '', change: 0n };
    if (!bet.isRolledBack) account.cents -= bet.change;
    this.#transactions.set(original_id_provider, { ...bet, isRolledBack: true });
    return bet.id && `${bet.id}-rollback`;
  }

  /** Free rounds make no other call. All that they won comes at once, when the last has been played. */
  #payFreeRounds({ issue_id, amount }) {
    const grant = this.grants.get(issue_id);
    if (!grant) throw new Refusal('610', 'no such free rounds');
    if (!grant.isPaid) grant.account.cents += centsOf(amount);
    grant.isPaid = true;
    return { balance: amountOf(grant.account.cents) };
  }
}
