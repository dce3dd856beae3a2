import { Catalogue, termsAtTable } from '@croupier/catalogue';
import {
  type ActionRequest,
  type BetRequest,
  type BetStatement,
  fieldProblem,
  FIRST_SHARD,
  type HistoryQuery,
  isCashOut,
  MAX_PLAYS_AT_ONCE,
  moveOf,
  NO_SUCH_ROUND,
  type Page,
  type Problem,
  type QueryOutputs,
  Refusal,
  type Round,
  type RoundEvent,
  type RoundMoney,
  type TableEvent,
  TableGame,
} from '@croupier/contracts';
import { inBatches } from '@croupier/messaging';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { type Caller, keyFor, maySee, type PlayerCaller } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { identify } from '../back-end/request-id.js';
import { Shards } from '../back-end/shards.service.js';
import { HistoryService } from '../finance/history.service.js';
import { House } from '../house/house.service.js';
import { TablesService } from '../tables/tables.service.js';
import { Answers } from './answers.service.js';
import { agreedIn, openBet, openMove } from './signed-requests.js';
import { toRound } from './to-round.js';

@Injectable()
export class RoundsService {
  readonly #sender = randomUUID();
  #movesSent = 0;

  constructor(
    private readonly backEnd: BackEnd,
    private readonly catalogue: Catalogue,
    private readonly house: House,
    private readonly shards: Shards,
    private readonly tables: TablesService,
    private readonly answers: Answers,
    private readonly history: HistoryService,
  ) {}

  async place(player: PlayerCaller, idempotencyKey: string, request: BetRequest): Promise<Round> {
    const { signed } = request;
    if (!signed) return this.#place(player, idempotencyKey, request);
    const statement = openBet(signed, request, idempotencyKey);
    const roundSeed = statement.seeds && { clientSeed: statement.seeds.clientSeed };
    return this.answers.to(signed, this.house.hasOwnWallet(player.playerId), () =>
      this.#place(player, idempotencyKey, { ...request, roundSeed }, statement),
    );
  }

  async #place(
    { playerId, brand, shard, currency, walletToken }: PlayerCaller,
    idempotencyKey: string,
    request: BetRequest,
    statement?: BetStatement,
  ): Promise<Round> {
    const home = this.backEnd.of(shard);
    const { breach = otherCurrency(request, currency), ...bet } = this.catalogue.readBet(
      request,
      this.house.knownSelectionFor(playerId),
    );
    const { id: roundId, quoted } = identify('round', playerId, idempotencyKey);
    // A retry of a bet that was taken before it was out of bounds must still get its answer.
    const stakeOf = (id: string) => home.query('wallet', 'stake', { roundId: id });
    if (breach && !(await stakeOf(roundId)) && !(await stakeOf(quoted.id))) throw new Refusal(breach);
    if (bet.bet.shared) Object.assign(bet.bet, termsAtTable(await this.tables.open(TableGame.parse(bet.bet.game))));
    // The wallet refuses terms that are out of date, since only it can tell a new bet from one that is still on its way.
    const listed =
      request.terms === undefined
        ? undefined
        : this.catalogue.agreedTo(request.terms, bet.bet, this.house.controlsOf(brand));
    const agreed = statement && listed !== null ? agreedIn(statement, bet.bet) : listed;
    const command = {
      type: 'place-bet.v1',
      playerId,
      roundId,
      houseCount: this.house.count,
      walletToken,
      quoted,
      ...bet,
      agreed,
    } as const;
    const { stake, play } = await home.command('wallet', command, roundId);
    return toRound(stake, play);
  }

  async act({ playerId, shard }: PlayerCaller, roundId: string, request: ActionRequest): Promise<Round> {
    const { step, action, signed } = moveOf(request);
    const send = async () => {
      const stamp = { sender: this.#sender, sequence: this.#movesSent++ };
      const command = {
        type: 'take-action.v1',
        playerId,
        roundId,
        step,
        action,
        signed,
        stamp,
        shard: shard === FIRST_SHARD ? undefined : shard,
      } as const;
      // The tables are on the first shard, and a cash-out must queue with their clock.
      const engine = this.backEnd.of(isCashOut(command) ? FIRST_SHARD : shard);
      const { stake, play } = await engine.command('game-engine', command, roundId);
      return toRound(stake, play);
    };
    if (!signed) return send();
    openMove(signed, { roundId, step, action });
    return this.answers.to(signed, this.house.hasOwnWallet(playerId), send);
  }

  /** The wallet is read first: whatever it has settled, the engine has already ended. */
  async get(caller: Caller, roundId: string): Promise<Round> {
    const { stake, shard } = await this.stakeOf(caller, roundId);
    const plays = await this.backEnd.of(engineOf(stake, shard)).query('game-engine', 'plays', { roundIds: [roundId] });
    return toRound(stake, plays[roundId]?.play);
  }

  async list(caller: Caller, query: HistoryQuery): Promise<Page<Round>> {
    if (query.playerId !== undefined && !maySee(caller, keyFor(caller, query.playerId))) {
      throw new Refusal({ code: 'forbidden', field: 'playerId', detail: 'playerId: must be your own' });
    }
    const { items: stakes, next } = await this.history.stakes(caller, query);
    const plays = await this.#plays(caller, stakes);
    const rounds = stakes.map((stake) => toRound(stake, plays[stake.accepted.data.roundId]?.play));
    return { items: rounds.filter(({ status }) => status === (query.status ?? status)), next };
  }

  async events(caller: Caller, roundId: string): Promise<Page<RoundEvent | TableEvent>> {
    const { stake, shard } = await this.stakeOf(caller, roundId);
    return {
      items: await this.backEnd.of(engineOf(stake, shard)).query('game-engine', 'stream', { roundId }),
      next: null,
    };
  }

  async stakeOf(caller: Caller, roundId: string): Promise<{ stake: RoundMoney; shard: number }> {
    const found = await this.shards.findFor(caller, async (back, shard) => {
      const stake = await back.query('wallet', 'stake', { roundId });
      return stake && { stake, shard };
    });
    if (!found || !maySee(caller, found.stake.accepted.subject)) throw new Refusal(NO_SUCH_ROUND);
    return found;
  }

  async #plays(caller: Caller, stakes: readonly RoundMoney[]): Promise<QueryOutputs['plays']> {
    const homeOf = (key: string) => (caller.role === 'player' ? caller.shard : this.shards.lookUp(key));
    const engines = await Promise.all(
      stakes.map(async (stake) => engineOf(stake, await homeOf(stake.accepted.subject))),
    );
    const parts = [...new Set(engines)].flatMap((shard) => {
      const ids = stakes.filter((_stake, i) => engines[i] === shard).map(({ accepted }) => accepted.data.roundId);
      return [...inBatches(ids, MAX_PLAYS_AT_ONCE)].map((roundIds) =>
        this.backEnd.of(shard).query('game-engine', 'plays', { roundIds }),
      );
    });
    return Object.fromEntries((await Promise.all(parts)).flatMap((part) => Object.entries(part)));
  }
}

/** The shard whose engine plays a round. */
const engineOf = ({ accepted }: RoundMoney, home: number) => (accepted.data.shared ? FIRST_SHARD : home);

function otherCurrency(bet: BetRequest, currency = bet.currency): Problem | undefined {
  return bet.currency === currency ? undefined : fieldProblem('currency', `must be ${currency}, the session's`);
}
