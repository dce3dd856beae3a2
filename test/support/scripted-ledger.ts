/**
 * Wallets' stores that a test fills with events at any times, and the wallet's and the gateway's own finance code over
 * them, joined by calls in place of a broker. So a test can pass months in moments, and say what was summed when.
 */
import { HOUSE_STREAM, QUERY_INPUTS, toCloudEvent } from '@croupier/contracts';
import { formatAmount } from '@croupier/money';
import { EventStore, migrate, rebuild, reconcile } from '@croupier/storage';
import { wallet } from '@croupier/wallet';
import { randomUUID } from 'node:crypto';
import { BooksService } from '../../apps/gateway/src/finance/books.service.js';
import { FeedsService } from '../../apps/gateway/src/finance/feeds.service.js';
import { HistoryService } from '../../apps/gateway/src/finance/history.service.js';
import { ReportsService } from '../../apps/gateway/src/finance/reports.service.js';
import { SumsService } from '../../apps/gateway/src/finance/sums.service.js';
import { FeedsController } from '../../apps/wallet/src/feeds/feeds.controller.js';
import { FeedsRepository } from '../../apps/wallet/src/feeds/feeds.repository.js';
import { SearchRepository } from '../../apps/wallet/src/feeds/search.repository.js';
import { DailySums } from '../../apps/wallet/src/reports/daily-sums.service.js';
import { ReportsController } from '../../apps/wallet/src/reports/reports.controller.js';
import { reportsProjections } from '../../apps/wallet/src/reports/reports.projections.js';
import { ReportsRepository } from '../../apps/wallet/src/reports/reports.repository.js';
import { HistoryRepository } from '../../apps/wallet/src/stakes/history.repository.js';
import { StakesRepository } from '../../apps/wallet/src/stakes/stakes.repository.js';

export const DECIMALS = { AA: 0, USD: 6, EUR: 2, ETH: 18 };
export const OPERATOR = { role: 'operator', keyId: 'test' } as const;

const store = new EventStore<never>('wallet', 'wallet');

export class ScriptedLedger {
  #versions = new Map();
  #accounts = new Map();
  #pending = [];
  #answerers;
  sums;

  constructor(
    public database,
    public shard = 1,
  ) {
    this.sums = new DailySums(database, store, undefined as never);
    const history = new HistoryRepository(database, store, new StakesRepository(database, store));
    this.#answerers = [
      new FeedsController(new FeedsRepository(database, store), new SearchRepository(database, store)),
      new ReportsController(new ReportsRepository(database), this.sums),
      { stakes: (query) => history.page(query), copyHouse: () => true },
    ];
  }

  async open() {
    await migrate(this.database, wallet.schema);
    for (const unit of Object.entries(DECIMALS))
      await this.database.query('INSERT INTO wallet.currencies VALUES ($1, $2)', unit);
    return this;
  }

  query = async (_service, name, input) => {
    const sent = QUERY_INPUTS[name].parse(JSON.parse(JSON.stringify(input)));
    return JSON.parse(JSON.stringify(await this.#answerers.find((each) => name in each)[name](sent)));
  };

  transfer(time, player, direction, units, currency) {
    const [transferId, amount] = [randomUUID(), formatAmount(units, DECIMALS[currency])];
    const change = direction === 'deposit' || direction === 'credit' ? units : -units;
    const data = { transferId, reference: transferId, direction, amount, currency };
    this.#move(time, player, 'transfer.made', data, change, transferId);
  }

  /** Gives the round, for `addStake` and `settle`. */
  bet(time, player, game, units, currency, freeRoundsId = undefined) {
    const [roundId, amount] = [randomUUID(), formatAmount(units, DECIMALS[currency])];
    const data = { roundId, game, amount, currency, exclusive: false, freeRoundsId };
    this.#move(time, player, 'bet.accepted', data, freeRoundsId ? 0n : -units, roundId);
    return { roundId, player, game, currency, stake: freeRoundsId ? 0n : units, freeRoundsId, amount };
  }

  addStake(time, round, units) {
    const { roundId, player, currency } = round;
    const data = { roundId, step: 0, amount: formatAmount(units, DECIMALS[currency]), currency };
    this.#move(time, player, 'stake.added', data, -units, roundId);
    round.stake += units;
  }

  settle(time, { roundId, player, game, currency, stake, freeRoundsId, amount }, payout, outcome = 'settled') {
    const show = (units) => formatAmount(units, DECIMALS[currency]);
    const free = freeRoundsId && { freeRoundsId, freeStake: amount };
    const data = { roundId, game, outcome, currency, stake: show(stake), payout: show(payout), ...free };
    this.#move(time, player, 'round.settled', data, payout, roundId);
  }

  /** With `madeAt` it is a copy, which this shard stores at `time`. */
  rates(time, base, rates, madeAt = undefined) {
    this.#record(time, HOUSE_STREAM, 'rates.changed', { base, rates, madeAt }, randomUUID());
  }

  async save() {
    const appended = this.#pending.splice(0);
    const sequences = new Map(appended.map(({ event, sequence }) => [event, sequence]));
    await this.database.transaction((sql) =>
      store.append(sql, appended, { sequence: ['bigint', ({ event }) => sequences.get(event)] }),
    );
  }

  async saveAccounts() {
    await this.save();
    const accounts = wallet.projections.filter(({ table }) => table === 'wallet.accounts');
    await rebuild(this.database, 'wallet', accounts);
  }

  async differences() {
    const found = [];
    for (const projection of reportsProjections) found.push(...(await reconcile(this.database, projection)).listed);
    return found;
  }

  #move(time, player, type, data, change, ref) {
    const key = `${data.currency} ${player}`;
    const { available = 0n, entries = 0 } = this.#accounts.get(key) ?? {};
    this.#accounts.set(key, { available: available + change, entries: entries + 1 });
    const balance = formatAmount(available + change, DECIMALS[data.currency]);
    this.#record(time, player, type, { ...data, balance }, ref, entries + 1);
  }

  #record(time, subject, name, data, ref, sequence = undefined) {
    const streamversion = (this.#versions.get(subject) ?? 0) + 1;
    this.#versions.set(subject, streamversion);
    const record = { subject, streamversion, type: `croupier.${name}.v1`, time: new Date(time).toISOString(), data };
    this.#pending.push({ event: toCloudEvent('wallet', record), ref, sequence });
  }
}

/** The gateway's finance services. `shardOf` gives a player's shard. */
export function financeOver(ledgers: ScriptedLedger[], shardOf: (player) => number = () => 1) {
  const backEnd = { of: (shard) => ledgers[shard - 1], query: ledgers[0].query } as never;
  const shards = {
    all: async () => ledgers.map(({ shard }) => shard),
    each: (read) => Promise.all(ledgers.map((ledger) => read(ledger, ledger.shard))),
    lookUp: async (player) => shardOf(player),
  } as never;
  const house = { fresh: async () => ({ version: { count: 0 } }) } as never;
  const currencies = new Map(Object.entries(DECIMALS).map(([code, decimals]) => [code, { decimals }]));
  const sums = new SumsService(backEnd, shards, house, { currencies } as never);
  return {
    feeds: new FeedsService(backEnd, shards),
    history: new HistoryService(backEnd, shards),
    reports: new ReportsService(sums),
    books: new BooksService(backEnd, shards, sums),
  };
}
