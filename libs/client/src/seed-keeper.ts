import type { ActiveSeeds, Rotation, Round, SeedPair } from '@croupier/contracts';
import { checkPair, type PairCheck, resultOf, type ShownPair } from './check-pair.js';
import { type Connection, path } from './connection.js';
import { FairnessError, isProblem } from './errors.js';
import { itemsOf } from './pages.js';
import { randomText } from './random.js';

const MAX_ROTATION_TRIES = 3;
const MAX_RESULTS_KEPT = 10_000;

export interface CheckedRotation extends Rotation {
  check: PairCheck;
}

/** Keeps a player on client seeds of its own, and checks each pair that it has seen once that is revealed. */
export class SeedKeeper {
  readonly #unchecked = new Map<string, ShownPair>();
  #hasRotated = false;
  #turn: Promise<unknown> = Promise.resolve();
  #preparing?: Promise<void>;

  constructor(
    private readonly connection: Connection,
    private readonly onCheck?: (check: PairCheck) => void,
  ) {}

  /** Bets that are placed together share one look at the seeds. */
  beforeBet(): Promise<void> {
    return (this.#preparing ??= this.#inTurn(() => this.#prepare()).finally(() => (this.#preparing = undefined)));
  }

  rotate(clientSeed?: string): Promise<CheckedRotation> {
    return this.#inTurn(async () => this.#rotate(await this.#look(), clientSeed));
  }

  witness(round: Round): Round {
    const { serverSeedHash, clientSeed } = round;
    if (serverSeedHash === null || clientSeed === null) return round;
    const { results } = this.#remember({ serverSeedHash, clientSeed });
    if (round.payout !== null && results.size < MAX_RESULTS_KEPT) results.set(round.id, resultOf(round));
    return round;
  }

  async #prepare(): Promise<void> {
    const seeds = await this.#look();
    if (this.#hasRotated && seeds.clientSeedBy === 'player') return;
    try {
      await this.#rotate(seeds);
    } catch (error) {
      // A round from the player's last visit need not hold up other games, unless the house chose their seed.
      if (!(isProblem(error, 'round_open') && seeds.clientSeedBy === 'player')) throw error;
    }
  }

  /** The active pair. Any other that was seen has since been retired by the house, or rotated by another client. */
  async #look(): Promise<ActiveSeeds> {
    const seeds = await this.connection.get<ActiveSeeds>('/v1/seeds');
    const active = this.#remember(seeds);
    for (const shown of [...this.#unchecked.values()].filter((other) => other !== active)) {
      const pair = await this.connection.get<SeedPair>(path`/v1/seeds/${shown.serverSeedHash}`);
      if (pair.status === 'revealed') await this.#check(shown, pair);
    }
    return seeds;
  }

  async #rotate(seeds: ActiveSeeds, chosen?: string, tries = 1): Promise<CheckedRotation> {
    const request = { clientSeed: chosen ?? randomText(), nextServerSeedHash: seeds.nextServerSeedHash };
    let rotation: Rotation;
    try {
      rotation = await this.connection.post<Rotation>('/v1/seeds/rotations', request);
    } catch (error) {
      // The house has now seen this client seed, so it is never paired with a later commitment.
      if (!isProblem(error, 'commitment_mismatch') || chosen !== undefined || tries === MAX_ROTATION_TRIES) throw error;
      return this.#rotate(await this.#look(), undefined, tries + 1);
    }
    const { active, revealed } = rotation;
    const isAsAsked = active.serverSeedHash === request.nextServerSeedHash && active.clientSeed === request.clientSeed;
    this.#hasRotated = isAsAsked;
    if (isAsAsked) this.#remember(active);
    const faults = isAsAsked ? [] : [{ detail: 'the new pair is not the next commitment with our client seed' }];
    return { ...rotation, check: await this.#check(this.#remember(seeds), revealed, faults) };
  }

  /** A pair stays unchecked if its history cannot be read, and is tried again before the next bet. */
  async #check(shown: ShownPair, pair: SeedPair, faults: PairCheck['faults'] = []): Promise<PairCheck> {
    const history = itemsOf<Round>((paging) => this.connection.get('/v1/rounds', paging));
    const check = await checkPair(shown, pair, history);
    check.faults.push(...faults);
    this.#unchecked.delete(shown.serverSeedHash);
    this.onCheck?.(check);
    if (check.faults.length > 0) throw new FairnessError(check);
    return check;
  }

  #remember({ serverSeedHash, clientSeed }: Omit<ShownPair, 'results'>): ShownPair {
    const shown = this.#unchecked.get(serverSeedHash) ?? { serverSeedHash, clientSeed, results: new Map() };
    this.#unchecked.set(serverSeedHash, shown);
    return shown;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => undefined);
    return result;
  }
}
