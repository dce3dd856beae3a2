import type { PlayerEvent, SeedEvent, WalletEvent } from '@croupier/contracts';
import { expectationOf } from '@croupier/games';
import { PlayerBias } from '../bias/player-bias.js';
import type { Finding, Seen } from '../findings.js';
import { type Basis, type Results, pairKey, writeClaim } from '../results.js';
import { checkRound } from '../round/checks.js';
import { fileEvent, isOfRound, newRecord, type RoundPart, type RoundRecord } from '../round/record.js';
import type { PlayedRound } from '../round/replay-stream.js';
import { isSigned, signedBetId } from '../round/signatures.js';
import { orderFault } from '../stream-order.js';
import { countRound } from '../totals.js';
import { postToBooks } from './books.js';
import { followGrant } from './free-rounds.js';
import { followSeeds, forgetIfDone } from './seeds.js';
import type { PairHistory, PlayerState } from './state.js';

/** Checks one player's events, which must come in the log's order: each after its cause. */
export class PlayerAudit {
  constructor(
    private readonly playerId: string,
    private readonly state: PlayerState,
    private readonly results: Results,
  ) {}

  get #bias(): PlayerBias {
    return new PlayerBias(this.state, this.results.totals.bias);
  }

  /**
   * With `isShared`, the event is a bet's at a table, and the tables' audit follows that bet. With `isWalletsWord`, it
   * is a refusal that a brand's own wallet may have given.
   */
  add({ event, at }: Seen<PlayerEvent>, isShared = false, isWalletsWord = false): void {
    const { state, results } = this;
    const roundId =
      event.source === '/croupier/game-engine'
        ? event.subject
        : 'roundId' in event.data
          ? event.data.roundId
          : undefined;
    const report = (faults: Iterable<Finding>) => {
      for (const fault of faults) this.report({ at, roundId, ...fault });
    };

    if (isOfRound(event) && !isShared && roundId !== undefined) report(this.#file(roundId, { event, at }));
    if (event.source !== '/croupier/game-engine') report(this.#followStream(event));
    if (event.source === '/croupier/wallet') {
      report(postToBooks(state, event, isWalletsWord));
      const misspent = followGrant(state, event);
      if (misspent) report([misspent]);
    }
    if (event.source === '/croupier/seed-service') report(followSeeds(state, event));

    const usedId = usedIdOf(event) ?? (state.partial ? stageOf(event) : undefined);
    if (usedId !== undefined) results.usedIds.push(JSON.stringify([usedId, this.playerId, at]));
    if (event.type === 'croupier.bet.accepted.v1' && isShared && event.data.signed)
      results.usedIds.push(JSON.stringify([signedBetId(this.playerId, event.data.signed), this.playerId, at]));
    if (event.type === 'croupier.round.settled.v1' && !isShared) this.#settle(event.data.roundId, at);
    if (event.type === 'croupier.bet.refused.v1') this.#bias.refused(event, isWalletsWord);
    if (event.type === 'croupier.round.interrupted.v1') results.totals.interrupted++;
    if (event.type === 'croupier.seed.revealed.v1') this.#reveal(event.data.serverSeedHash, at);
  }

  report(finding: Finding): void {
    this.results.findings.push({ ...finding, playerId: this.playerId });
    const record = finding.roundId === undefined ? undefined : this.state.rounds.get(finding.roundId);
    if (record) record.faulty = true;
  }

  *#followStream(event: WalletEvent | SeedEvent): Generator<Finding> {
    const { source, subject, streamversion, time } = event;
    if (subject !== this.playerId)
      yield { code: 'stream_broken', message: "the event is filed under another player's key" };
    const head = this.state.heads[source];
    const joinsLate = !head && this.state.partial === true && streamversion > 1;
    if (joinsLate && source === '/croupier/seed-service') this.state.seedsUnknown = true;
    const message = orderFault(joinsLate ? { streamversion: streamversion - 1, time } : head, event);
    if (message !== undefined) yield { code: 'stream_broken', message };
    if (streamversion > (head?.streamversion ?? 0)) this.state.heads[source] = { streamversion, time };
  }

  *#file(roundId: string, seen: Seen<RoundPart>): Generator<Finding> {
    const { rounds, pairs, partial } = this.state;
    const { event } = seen;
    if (event.type === 'croupier.bet.accepted.v1' && !rounds.has(roundId)) {
      rounds.set(roundId, newRecord());
      this.results.totals.rounds++;
      this.results.totals.inPlay++;
    }
    const record = rounds.get(roundId);
    if (!record) {
      const message = `${event.type} is of a round with no stake in play: none was taken, or it is settled already`;
      if (!partial) yield { code: 'round_incomplete', message };
      return;
    }
    yield* fileEvent(record, seen);
    const pair =
      record.drawn && event.source === '/croupier/game-engine' && pairs[record.drawn.event.data.serverSeedHash];
    if (pair && event.type === 'croupier.round.started.v1') {
      const own = record.drawn?.event.data.clientSeed;
      if (partial && own === undefined) pair.clientSeed ??= event.data.clientSeed;
      if (own === undefined && event.data.clientSeed !== pair.clientSeed) {
        yield { code: 'terms_changed', message: "the round's client seed is not that of its pair" };
      }
    }
    if (pair && event.type === 'croupier.round.ended.v1' && event.time >= (pair.lastEnded?.time ?? '')) {
      pair.lastEnded = { roundId, time: event.time };
    }
  }

  /** A settled round is checked at once, and only its claim on the seed is kept. */
  #settle(roundId: string, at: string): void {
    const record = this.state.rounds.get(roundId);
    if (!record) return;
    const { faults, played } = checkRound(record);
    for (const fault of faults) this.report({ ...fault, roundId });
    if (played) this.#count(roundId, played, record);
    if (record.refused || record.ended?.event.data.outcome === 'void') this.#listVoid(roundId, record);
    this.results.totals.inPlay--;
    this.state.rounds.delete(roundId);
    const signed = isSigned(record);
    if (signed) this.results.totals.signed++;
    const lowReturn = this.#bias.judgeReturn();
    if (lowReturn) this.report({ ...lowReturn, at });

    if (!record.drawn || !record.ended) return;
    const { serverSeedHash, nonce, clientSeed } = record.drawn.event.data;
    const pair = this.state.pairs[serverSeedHash];
    if (!pair) return;
    const claim = {
      roundId,
      nonce,
      clientSeed,
      bytes: record.ended.event.data.bytes,
      clean: !record.faulty && (basisOf(pair, clientSeed, signed) ?? true),
      at: record.ended.at,
    };
    this.results.claims.push([pairKey(this.playerId, serverSeedHash), writeClaim(claim)]);
    if (claim.clean) this.results.totals.awaitingReveal++;
    // The wallet may settle a round just after its seed is revealed.
    this.#reveal(serverSeedHash, at);
  }

  /** A round may play on settings that its game's maths refuse, as a lost dice bet does without a house edge. */
  #count(roundId: string, played: PlayedRound, record: RoundRecord): void {
    try {
      const expected = expectationOf(played.round.terms, played.round.params);
      countRound(this.results.totals, played, expected);
      this.#bias.settled(played, expected, record);
    } catch (error) {
      const message = `the round's terms have no exact return: ${error instanceof Error ? error.message : String(error)}`;
      this.report({ code: 'rules_broken', roundId, at: record.started?.at, message });
    }
  }

  #reveal(serverSeedHash: string, at: string): void {
    const pair = this.state.pairs[serverSeedHash];
    if (!pair?.revealed) return;
    const [{ playerId }, { clientSeed = '' }, { serverSeed, genuine }] = [this, pair, pair.revealed];
    this.results.reveals.push({ pair: pairKey(playerId, serverSeedHash), playerId, clientSeed, serverSeed, genuine });
    for (const finding of this.#bias.revealed(pair)) this.report({ ...finding, at });
    forgetIfDone(this.state, serverSeedHash);
  }

  #listVoid(roundId: string, { accepted, drawn, refused, ended }: RoundRecord): void {
    const last = ended ?? refused;
    if (!accepted || !last) return;
    const { game, params, amount, currency } = accepted.event.data;
    const { reason, draw } = ended?.event.data ?? { reason: 'seeds_changed', draw: {} };
    const nonce = drawn?.event.data.nonce;
    const { playerId } = this;
    this.results.voids.push({
      roundId,
      playerId,
      time: last.event.time,
      game,
      params,
      amount,
      currency,
      nonce,
      reason,
      draw,
    });
    this.results.totals.voids++;
  }
}

function basisOf({ clientSeedBy }: PairHistory, roundSeed: string | undefined, signed: boolean): Basis | undefined {
  const chosenBy = roundSeed === undefined ? clientSeedBy : 'player';
  return signed && chosenBy !== 'house' ? 'signed' : chosenBy;
}

/** What the event uses up: a request has one answer, and a server seed one owner. */
function usedIdOf({ type, data }: PlayerEvent): string | undefined {
  if ('transferId' in data) return data.transferId;
  if (type === 'croupier.bet.accepted.v1' || type === 'croupier.bet.refused.v1') return data.roundId;
  if (type === 'croupier.funds.moved.v1') return `${data.transactionId}-transaction`;
  if (type === 'croupier.free-rounds.granted.v1') return `${data.freeRoundsId}-grant`;
  return type === 'croupier.seed.committed.v1' ? data.serverSeedHash : undefined;
}

/** A partial replay passes over a round whose stake it has not seen, but even that has one nonce and one settlement. */
function stageOf({ type, data }: PlayerEvent): string | undefined {
  if (type === 'croupier.nonce.drawn.v1') return `${data.roundId} nonce`;
  return type === 'croupier.round.settled.v1' ? `${data.roundId} settlement` : undefined;
}
