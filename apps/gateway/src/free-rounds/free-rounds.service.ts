import { walletDecimals } from '@croupier/brand-wallet';
import { Catalogue, readMoney } from '@croupier/catalogue';
import {
  brandOf,
  DEFAULT_BRAND,
  type FreeRounds,
  type FreeRoundsQuery,
  type FreeRoundsRequest,
  type Grant,
  invalidField,
  type Page,
  Refusal,
  type StoredBrand,
} from '@croupier/contracts';
import { unitsOf } from '@croupier/money';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { authorOf, type Caller, keyFor, maySeeBrand } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { identify, requestId } from '../back-end/request-id.js';
import { Shards } from '../back-end/shards.service.js';
import { House } from '../house/house.service.js';

/** A protocol names a grant without its player. */
export const issueId = (brand: string, reference: string) => requestId(`free rounds of ${brand}`, null, reference);

@Injectable()
export class FreeRoundsService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly catalogue: Catalogue,
    private readonly house: House,
    private readonly shards: Shards,
  ) {}

  /** The idempotency key is one player's, unless the brand's wallet is told it as the grant's name, and pays each name once. */
  async grant(
    caller: Caller,
    playerId: string,
    idempotencyKey: string,
    request: FreeRoundsRequest,
  ): Promise<FreeRounds> {
    const key = keyFor(caller, playerId);
    const { id: freeRoundsId, key: reference } = identify('free rounds', key, idempotencyKey);
    if ((await this.house.brand(brandOf(key), 'brand')).wallet) return this.issue(caller, playerId, reference, request);
    return this.#grant(caller, key, { freeRoundsId, reference }, request);
  }

  /** For a protocol, whose `reference` is one of a kind in the whole brand. */
  async issue(
    caller: Caller,
    playerId: string,
    reference: string,
    request: FreeRoundsRequest,
    walletToken?: string,
  ): Promise<FreeRounds> {
    const freeRoundsId = issueId(caller.brand ?? DEFAULT_BRAND, reference);
    return this.#grant(caller, keyFor(caller, playerId), { freeRoundsId, reference }, request, { walletToken });
  }

  async list(caller: Caller, playerId: string, { status, ...page }: FreeRoundsQuery): Promise<Page<FreeRounds>> {
    const shard = caller.role === 'player' ? caller.shard : await this.shards.lookUp(playerId);
    return this.backEnd.of(shard).query('wallet', 'freeRounds', { ...page, playerId, active: status && true });
  }

  /** For staff. */
  async find(caller: Caller, freeRoundsId: string): Promise<FreeRounds | null> {
    return (await this.#locate(caller, freeRoundsId))?.grant ?? null;
  }

  /** A grant that is already over is given as it is. */
  async cancel(
    caller: Caller,
    freeRoundsId: string,
    { forfeits, actor }: { forfeits?: true; actor?: string } = {},
  ): Promise<FreeRounds> {
    const found = await this.#locate(caller, freeRoundsId);
    if (!found) throw new Refusal({ code: 'not_found', field: 'id', detail: 'id: there is no such grant' });
    const playerId = keyFor({ ...caller, brand: found.grant.brand }, found.grant.playerId);
    const command = {
      type: 'end-free-rounds.v1',
      playerId,
      freeRoundsId,
      by: authorOf(caller, actor),
      forfeits,
    } as const;
    return this.backEnd.of(found.shard).command('wallet', command, freeRoundsId);
  }

  async #locate(caller: Caller, freeRoundsId: string): Promise<{ grant: FreeRounds; shard: number } | null> {
    const found = await this.shards.find(async (back, shard) => {
      const grant = await back.query('wallet', 'grant', { freeRoundsId });
      return grant && { grant, shard };
    });
    return found && maySeeBrand(caller, found.grant.brand) ? found : null;
  }

  async #grant(
    caller: Caller,
    playerId: string,
    names: Pick<Grant, 'freeRoundsId' | 'reference'>,
    request: FreeRoundsRequest,
    issued?: { walletToken?: string },
  ): Promise<FreeRounds> {
    const { freeRoundsId } = names;
    const brand = await this.house.brand(brandOf(playerId), 'brand');
    try {
      this.#check(brand, request);
    } catch (fault) {
      // A repeat gets its answer, though the grant has expired or the brand has changed since.
      const home = this.backEnd.of(await this.shards.lookUp(playerId));
      if (!(await home.query('wallet', 'grant', { freeRoundsId }))) throw fault;
    }
    const { games, rounds, currency, actor, reason } = request;
    const { amount } = readMoney(this.catalogue.currencies, request);
    const expiresAt = new Date(request.expiresAt).toISOString();
    const grant = { ...names, games, rounds, amount, currency, expiresAt, by: authorOf(caller, actor), reason };
    if (issued && (await this.backEnd.query('wallet', 'grantOwner', { freeRoundsId, playerId })) !== playerId)
      throw new Refusal({ code: 'idempotency_conflict', detail: 'the id was used for another player' });
    const home = this.backEnd.of(await this.shards.home(playerId));
    return home.command('wallet', { type: 'grant-free-rounds.v1', playerId, grant, ...issued }, freeRoundsId);
  }

  /** Nobody is given rounds that could not be played as things stand. */
  #check(brand: StoredBrand, request: FreeRoundsRequest): void {
    const { units, currency } = readMoney(this.catalogue.currenciesOf(brand), request);
    if (Date.parse(request.expiresAt) <= clock.nowMs()) throw invalidField('expiresAt', 'must be in the future');
    const decimals = brand.wallet
      ? Math.min(walletDecimals(brand.wallet, currency.code), currency.decimals)
      : currency.decimals;
    if (units % 10n ** BigInt(currency.decimals - decimals) !== 0n)
      throw invalidField('amount', `the brand's wallet has only ${decimals} decimals`);
    const games = request.games.map((game, i) => this.catalogue.readGame(game, `games.${i}`, brand));
    const selection = { games, currencies: [currency.code] };
    for (const listing of this.catalogue.list([], this.house.controlsOf(brand.id), this.house.rates, selection)) {
      const { id, freeRounds, limits } = listing;
      if (!freeRounds)
        throw invalidField(`games.${games.indexOf(id)}`, `${id} has no free rounds, since a move can cost more stake`);
      const broken = limits.find(({ minStake, maxStake }) => units < unitsOf(minStake) || units > unitsOf(maxStake));
      if (!broken) continue;
      const detail = `amount must be from ${broken.minStake} to ${broken.maxStake} ${currency.code} for ${id}`;
      throw new Refusal({ code: 'stake_out_of_range', field: 'amount', detail });
    }
  }
}
