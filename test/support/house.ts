/** A house that writes a well-formed log with no server. It knows every draw, so a test can have it cheat. */
import { TABLES_KEY, termsOf, toCloudEvent } from '@croupier/contracts';
import { formatAmount, unitsOf } from '@croupier/money';
import { newSharedRound, tableDecider } from '@croupier/rounds';
import { at, Dealer, termsFor } from './dealer.js';
import { bytesOf, sha256 } from './outsider.js';
import { msTo, pointFrom } from './tables.js';

const iso = (ms) => new Date(ms).toISOString();

export class House {
  readonly log = [];
  nowMs = Date.parse(at(0));
  readonly #versions = new Map<string, number>();
  #secrets = 0;

  /** Everything that it does follows from the seed. */
  constructor(readonly seed = 'house') {}

  secret() {
    return sha256(`${this.seed} ${this.#secrets++}`);
  }

  id() {
    return this.secret().replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
  }

  write(service, partitionkey, subject, { type, data, time = iso(++this.nowMs) }) {
    const streamversion = (this.#versions.get(service + subject) ?? 0) + 1;
    this.#versions.set(service + subject, streamversion);
    this.nowMs = Math.max(this.nowMs, Date.parse(time));
    this.log.push({ partitionkey, ...toCloudEvent(service, { type, subject, time, streamversion, data }) });
  }

  /** With `clientSeed`, the player has rotated away from the pair that the house chose. */
  player(id, clientSeed = undefined) {
    const player = new Player(this, id);
    if (clientSeed !== undefined) player.rotate(clientSeed);
    return player;
  }

  /** Plays a chain at Crash, with no bets. `outageAt` is given each point, and may name a multiplier to stop at. */
  playCrash(links, outageAt) {
    const hashes = [this.secret()];
    while (hashes.length <= links) hashes.unshift(sha256(hashes[0]));
    const [chain, salt] = [hashes[0], 'salt'];
    const terms = { chain, game: 'crash', rules: 'crash@2', settings: { houseEdge: '0.01' } };
    const ofChains = (name, data) =>
      this.write('seed-service', TABLES_KEY, TABLES_KEY, { type: `croupier.${name}.v1`, data });
    ofChains('chain.created', { ...terms, links, saltSource: 'the test' });
    ofChains('chain.salted', { chain, salt });
    for (let link = 1; link <= links; link++) {
      ofChains('link.drawn', { chain, game: 'crash', number: link, link });
      let round = newSharedRound(() => hashes[link]);
      const send = (ms, command) => {
        for (const fact of tableDecider.decide(round, { ...command, at: iso(ms) }).facts) {
          this.write('game-engine', TABLES_KEY, `crash/${link}`, fact);
          round = tableDecider.evolve(round, fact);
        }
      };
      const [startMs, point] = [this.nowMs + 5_000, pointFrom(hashes[link], salt)];
      const opening = { ...terms, number: link, link, commitment: hashes[link - 1], salt, closesAt: iso(startMs) };
      send(this.nowMs, { type: 'open', terms: opening });
      send(startMs, { type: 'tick' });
      const stop = outageAt(point);
      if (stop !== undefined && stop <= point) {
        const stoppedAt = iso(startMs + msTo(stop));
        send(startMs + msTo(stop) + 3_000, { type: 'interrupt', silentSince: stoppedAt, stoppedAt });
      } else send(startMs + msTo(point + 0.02), { type: 'tick' });
    }
  }
}

/** A bet is `{game, params, roundSeed}`, and any terms that are not the game's defaults. It may have `freeRoundsId` or `isDebited`. */
class Player {
  #balance = unitsOf('1000000.000000');
  #settlements = 0;
  #next;
  #pair;

  constructor(
    private house: House,
    readonly id: string,
  ) {
    const deposit = { transferId: house.id(), reference: 'first', direction: 'deposit', amount: this.#money };
    this.#wallet('transfer.made', { ...deposit, currency: 'USD', balance: this.#money });
    this.#commit();
    this.#activate();
  }

  /** Without a client seed, it is the house that retires the pair. */
  rotate(clientSeed = undefined) {
    const { serverSeed, nonce } = this.#pair;
    this.#seeds('seed.revealed', { serverSeedHash: sha256(serverSeed), serverSeed, rounds: nonce });
    this.#activate(clientSeed);
  }

  /** The round that a bet would be if it were taken now. */
  peek({ game, params = {}, roundSeed, ...changes }, { serverSeed, clientSeed, nonce } = this.#pair) {
    const seeds = { serverSeedHash: sha256(serverSeed), clientSeed: roundSeed ?? clientSeed, nonce };
    const terms = termsFor(game, params, { playerId: this.id, ...seeds, ...changes });
    return new Dealer(terms, (length) => bytesOf(serverSeed, seeds, length));
  }

  get pair() {
    return { ...this.#pair };
  }

  wouldWin(bet, pair = undefined) {
    return Number(this.peek(bet, pair).round.ending.multiplier) > 1;
  }

  refuse(bet, { withTerms = true, code = 'round_open' } = {}) {
    const { game, params, amount, currency, rules, scheme, settings } = this.peek(bet).round.terms;
    const terms = withTerms && { rules, scheme, settings, roundSeed: bet.roundSeed && { clientSeed: bet.roundSeed } };
    const problem = { code, detail: 'not now' };
    this.#wallet('bet.refused', { roundId: this.house.id(), game, params, amount, currency, problem, ...terms });
  }

  /** Gives the grant's id, which a bet names as `freeRoundsId`. */
  grant(changes = {}) {
    const grant = {
      freeRoundsId: this.house.id(),
      reference: 'gift',
      games: ['dice'],
      rounds: 2,
      amount: '1.000000',
      currency: 'USD',
    };
    this.#wallet('free-rounds.granted', {
      ...grant,
      expiresAt: '2099-01-01T00:00:00.000Z',
      by: { role: 'operator' },
      ...changes,
    });
    return grant.freeRoundsId;
  }

  endGrant(freeRoundsId, unused) {
    this.#wallet('free-rounds.ended', { freeRoundsId, reason: 'cancelled', unused });
  }

  /** Money from or to a brand's own wallet. */
  move(kind, amount, roundId = undefined) {
    this.#balance += kind === 'debit' ? unitsOf(amount) : -unitsOf(amount);
    this.#wallet('funds.moved', {
      transactionId: this.house.id(),
      kind,
      amount,
      currency: 'USD',
      roundId,
      balance: this.#money,
    });
  }

  /** `play` makes the moves. A round that it leaves open goes idle. */
  bet(bet, play = undefined) {
    return this.stake(bet).draw(play).settle();
  }

  /** A bet one stage at a time, so that other events can come between. */
  stake(bet) {
    const [roundId, terms] = [this.house.id(), termsOf(this.peek(bet).round.terms)];
    const { freeRoundsId, isDebited } = bet;
    if (isDebited) this.move('debit', terms.amount, roundId);
    if (!freeRoundsId) this.#balance -= unitsOf(terms.amount);
    const needs = { exclusive: false, entropyBytes: 4, roundSeed: bet.roundSeed && { clientSeed: bet.roundSeed } };
    this.#wallet('bet.accepted', { roundId, ...terms, ...needs, freeRoundsId, balance: this.#money });
    return { draw: (play = undefined) => ({ settle: this.#draw(roundId, bet, play) }) };
  }

  #draw(roundId, bet, play) {
    const dealer = this.peek(bet);
    const { serverSeedHash, nonce, game, rules, currency, amount } = dealer.round.terms;
    this.#pair.nonce++;
    this.#seeds('nonce.drawn', { roundId, serverSeedHash, nonce, clientSeed: bet.roundSeed });
    play?.(dealer);
    const { ending } = dealer.expire().round;
    return () => {
      const shiftMs = this.house.nowMs - Date.parse(at(0));
      for (const fact of dealer.facts)
        this.house.write('game-engine', this.id, roundId, { ...fact, time: iso(Date.parse(fact.time) + shiftMs) });
      const [{ outcome, capped }, { freeRoundsId }] = [ending, bet];
      const payout = freeRoundsId && outcome === 'void' ? '0.000000' : ending.payout;
      const funding = freeRoundsId && { stake: '0.000000', freeRoundsId, freeStake: amount };
      this.#balance += unitsOf(payout);
      const paid = { outcome, sequence: ++this.#settlements, stake: amount, payout, capped, balance: this.#money };
      this.#wallet('round.settled', { roundId, game, rules, currency, ...paid, ...funding });
      return ending;
    };
  }

  get #money() {
    return formatAmount(this.#balance, 6);
  }

  #commit() {
    this.#next = this.house.secret();
    this.#seeds('seed.committed', { serverSeedHash: sha256(this.#next) });
  }

  #activate(playersSeed = undefined) {
    const clientSeed = playersSeed ?? this.house.secret().slice(32);
    this.#pair = { serverSeed: this.#next, clientSeed, nonce: 0 };
    const clientSeedBy = playersSeed === undefined ? 'house' : 'player';
    this.#seeds('pair.activated', { serverSeedHash: sha256(this.#next), clientSeed, clientSeedBy });
    this.#commit();
  }

  #wallet(name, data) {
    this.house.write('wallet', this.id, this.id, { type: `croupier.${name}.v1`, data });
  }

  #seeds(name, data) {
    this.house.write('seed-service', this.id, this.id, { type: `croupier.${name}.v1`, data });
  }
}
