import { type BetAccepted, HOUSE_STREAM, streamOf, type WalletEvent, type WalletMessage } from '@croupier/contracts';
import { Settings } from '@croupier/settings';
import { BulkInsert, Database, EventStore, type Sql } from '@croupier/storage';
import { counter } from '@croupier/telemetry';
import { Injectable } from '@nestjs/common';
import { Calls, transactionsOf } from '../calls/call.js';
import { WalletCaller } from '../calls/caller.service.js';
import { loadCalls, saveCalls } from '../calls/calls.sql.js';
import { Links } from '../calls/links.service.js';
import { loadControls, loadStanding, saveStanding } from '../controls/controls.sql.js';
import { Grants } from '../free-rounds/grants.js';
import { loadGrants, grantsTable } from '../free-rounds/grants.sql.js';
import { House } from '../house/house.js';
import { HouseRepository } from '../house/house.repository.js';
import { TermsRepository } from '../terms/terms.repository.js';
import { accountsTable, loadAccounts } from './accounts.sql.js';
import { idsOf } from './first-id.js';
import { isOfBrand, type OpenRound, Wallets } from './wallets.js';

// The gateway refuses a game that the house does not offer, so `game` is never a player's text.
const rounds = counter('rounds', 'Rounds that have been settled or made void', ['game', 'outcome']);

const openStakes = new BulkInsert<BetAccepted>('wallet.open_stakes', {
  round_id: ['uuid', ({ data }) => data.roundId],
  player_id: ['text', ({ subject }) => subject],
  game: ['text', ({ data }) => data.game],
  shared: ['boolean', ({ data }) => data.shared ?? false],
  accepted_at: ['timestamptz', ({ time }) => time],
});

/** The wallet's side of the bet path. */
@Injectable()
export class LedgerRepository {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore<WalletEvent>,
    private readonly terms: TermsRepository,
    private readonly house: HouseRepository,
    private readonly links: Links,
    private readonly caller: WalletCaller,
    private readonly settings: Settings,
  ) {}

  /** Loads all that the messages concern, lets `decide` work in memory, and stores what it recorded, atomically. */
  async change<Result>(messages: readonly WalletMessage[], decide: (wallets: Wallets) => Result): Promise<Result> {
    const { result, wallets } = await this.store.change(this.database, async (sql) => {
      const wallets = await this.#load(sql, messages);
      const result = decide(wallets);
      await this.#save(sql, wallets);
      return { result, wallets };
    });
    for (const { type, data } of wallets.sequences.keys()) {
      if (type === 'croupier.round.settled.v1') rounds.inc({ game: data.game, outcome: data.outcome });
    }
    for (const { call, answer } of wallets.calls.due.values()) {
      const wallet = wallets.ownWalletOf(call.playerId);
      if (wallet) this.caller.start(wallet, call, answer);
    }
    return result;
  }

  /** With no messages, it loads what a change of the house's needs. */
  async #load(sql: Sql, messages: readonly WalletMessage[]): Promise<Wallets> {
    const players = [...new Set(messages.map(({ playerId }) => streamOf(playerId)))].filter(
      (id) => id !== HOUSE_STREAM,
    );
    const ofBrands = players.filter(isOfBrand);
    const bettors = messages.flatMap((message) => (mayOpenRound(message) ? streamOf(message.playerId) : []));
    const [events, accounts, ownControls, earlier, openRounds, calls] = await Promise.all([
      this.store.begin(sql, [HOUSE_STREAM, ...players]),
      loadAccounts(sql, players),
      loadControls(sql, players),
      this.store.byRefs(sql, messages.flatMap(idsOf)),
      bettors.length > 0 ? this.#openRounds(sql, bettors) : [],
      ofBrands.length > 0 ? loadCalls(sql, ofBrands) : [],
    ]);
    const head = events.headOf(HOUSE_STREAM);
    const house = await this.house.load(sql, head);
    const controls = [...house.controls, ...ownControls];
    const changing =
      messages.length === 0
        ? [HOUSE_STREAM]
        : messages.flatMap((message) => ('change' in message ? streamOf(message.playerId) : []));
    const played = new Set(messages.flatMap((message) => (message.type === 'round-played.v1' ? message.roundId : [])));
    const callIds = earlier.flatMap(({ type, subject, data }) =>
      type === 'croupier.bet.accepted.v1' && isOfBrand(subject) && played.has(data.roundId) ? transactionsOf(data) : [],
    );
    const [standing, terms, grants, moved] = await Promise.all([
      loadStanding(sql, { controls, accounts, changing, now: events.now }),
      this.terms.load(sql, head),
      loadGrants(sql, messages, earlier, ofBrands),
      callIds.length > 0 ? this.store.byRefs(sql, callIds) : [],
    ]);
    return new Wallets(events, {
      ...{
        ...standing,
        terms,
        accounts: accounts.map(({ account }) => account),
        earlier: [...earlier, ...moved],
        openRounds,
      },
      ...{ house: new House(house), grants: new Grants(grants), calls: new Calls(calls) },
      ...{ links: this.links, shard: this.settings.get('CROUPIER_SHARD') },
    });
  }

  #openRounds(sql: Sql, players: string[]): Promise<OpenRound[]> {
    return sql.query<OpenRound>(
      'SELECT player_id AS "playerId", game, round_id AS "roundId" FROM wallet.open_stakes WHERE player_id = ANY($1)',
      [players],
    );
  }

  async #save(sql: Sql, wallets: Wallets): Promise<void> {
    const accounts = wallets.changedAccounts.map((account) => ({ account, usage: wallets.usage.latestDayOf(account) }));
    const { opened, closed } = wallets.openStakes;
    await Promise.all([
      this.store.append(sql, wallets.events.inStreamOrder, {
        sequence: ['bigint', ({ event }) => wallets.sequences.get(event)],
      }),
      accountsTable.write(sql, accounts),
      saveStanding(sql, wallets),
      this.terms.save(sql, wallets.terms),
      this.house.save(sql, wallets.house),
      grantsTable.write(sql, [...wallets.grants.changed.values()]),
      saveCalls(sql, wallets.calls),
      // Closed first: one batch can settle a player's round and accept the next of the same game.
      closed.length > 0 && sql.query('DELETE FROM wallet.open_stakes WHERE round_id = ANY($1::uuid[])', [closed]),
      openStakes.write(sql, [...opened.values()]),
    ]);
  }
}

/** A debit's result does not say what bet it is for. */
function mayOpenRound(message: WalletMessage): boolean {
  return message.type === 'call-ended.v1' || (message.type === 'place-bet.v1' && message.bet.exclusive);
}
