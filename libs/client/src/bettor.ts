import { signedBetDifferences } from '@croupier/audit';
import {
  type ActiveSeeds,
  type BetStatement,
  type GameData,
  type NamedSeeds,
  type Round,
  TableGame,
} from '@croupier/contracts';
import { commitmentOf } from '@croupier/fairness';
import { settingsHash } from '@croupier/statements';
import type { Connection, Keyed } from './connection.js';
import { FairnessError, isProblem, UnansweredError } from './errors.js';
import type { NewBet } from './games.js';
import type { KnownTerms } from './known-terms.js';
import { type PlayRecord, TABLES } from './play-record.js';
import { randomFraction, randomText } from './random.js';
import type { SeedKeeper } from './seed-keeper.js';
import { sendSigned } from './signed-calls.js';

const MAX_TRIES = 8;
/** Doubling from here outlasts the second in which a gateway may still list old terms. */
const FIRST_WAIT_MS = 40;

/** Places each bet signed, for the terms and the nonce that it must be played on. */
export class Bettor {
  constructor(
    private readonly connection: Connection,
    private readonly record: PlayRecord,
    private readonly terms: KnownTerms,
    private readonly seeds: SeedKeeper,
  ) {}

  /**
   * A bet whose seeds or terms were out of date is signed again, and the refusal stays in the record. Each try has a key
   * that follows from the first, so a repeat of the call takes the same way, and ends at the same round.
   */
  async place(bet: NewBet, { idempotencyKey }: Keyed = {}): Promise<Round> {
    const first = idempotencyKey ?? randomText();
    for (let tries = 0; ; tries++) {
      const key = tries === 0 ? first : commitmentOf(`${first}\n${tries}`);
      try {
        if (TableGame.safeParse(bet.game).success) return (await this.#send(bet, key)).round;
        return await this.seeds.withNext(async (seeds, next) => {
          const { round, statement } = await this.#send(bet, key, seeds);
          const isRepeat = idempotencyKey !== undefined && (await this.#wasPlayedBefore(round, seeds, next));
          return isRepeat ? round : requireAsSigned(round, statement);
        });
      } catch (error) {
        if (error instanceof UnansweredError && error.idempotencyKey === key && key !== first)
          throw new UnansweredError('POST /v1/rounds', first, error.cause);
        if (isProblem(error, 'terms_changed')) this.terms.forget();
        const isStale = isProblem(error, 'seeds_changed') || (isProblem(error, 'terms_changed') && !bet.terms);
        if (!isStale || tries + 1 === MAX_TRIES) throw error;
        const waitMs = FIRST_WAIT_MS * (2 ** tries - 1) * (1 - randomFraction() / 2);
        await new Promise((resolve) => setTimeout(resolve, waitMs));
      }
    }
  }

  async #send(bet: NewBet, idempotencyKey: string, seeds?: NamedSeeds) {
    const { game, amount, currency, freeRoundsId } = bet;
    // As they are sent, without any that are undefined.
    const params = JSON.parse(JSON.stringify(bet.params ?? {})) as GameData;
    const [book, terms] = [seeds?.serverSeedHash ?? TABLES, await this.terms.of(bet)];
    const signedTerms = { game, params, amount, currency, ...terms, settings: settingsHash(terms.settings) };
    const statement = { type: 'croupier.bet.v1', idempotencyKey, ...signedTerms, seeds, freeRoundsId } as const;
    await this.record.keepSettings(book, terms.settings);
    const round = await sendSigned<BetStatement>(this.record, book, statement, (signed) =>
      this.connection.postOnce('/v1/rounds', { ...bet, signed }, { idempotencyKey }),
    );
    return { round, statement };
  }

  /** A key of the caller's own may have been used before, and then gets a round from before these seeds were read. */
  async #wasPlayedBefore({ serverSeedHash, nonce }: Round, named: NamedSeeds, next: string): Promise<boolean> {
    if (serverSeedHash === named.serverSeedHash) return nonce !== null && nonce < named.nonce;
    if (serverSeedHash === next) return false;
    // Any other pair is an older one, unless there have been two rotations since.
    return [named.serverSeedHash, next].includes((await this.connection.get<ActiveSeeds>('/v1/seeds')).serverSeedHash);
  }
}

function requireAsSigned(round: Round, statement: Omit<BetStatement, 'key'>): Round {
  const different = signedBetDifferences(statement, round, round);
  if (different === undefined) return round;
  throw new FairnessError({
    serverSeedHash: round.serverSeedHash ?? '',
    clientSeed: round.clientSeed ?? '',
    rounds: 1,
    verified: 0,
    faults: [{ detail: `the bet was not played as it was signed: ${different}`, roundId: round.id }],
    foreign: [],
    unplayed: [],
    isInLog: false,
    isCertified: false,
  });
}
