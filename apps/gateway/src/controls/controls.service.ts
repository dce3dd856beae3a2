import { Catalogue, readCurrency, readMoney, type Selection } from '@croupier/catalogue';
import {
  type Attribution,
  type ChangeRecord,
  brandControl,
  scopeOf,
  CONTROLS,
  type ControlValue,
  FOR_EVER,
  type GameLimitsRequest,
  type HouseControl,
  invalidField,
  type OperatorExclusionRequest,
  type OperatorLimitRequest,
  type Page,
  type RatesRecord,
  type RatesRequest,
  type SuspensionRequest,
} from '@croupier/contracts';
import { narrowed } from '@croupier/money';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { authorOf, type Caller, keyFor, maySeeBrand } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { identify } from '../back-end/request-id.js';
import { Shards } from '../back-end/shards.service.js';
import { House } from '../house/house.service.js';
import { Revocations } from '../house/revocations.service.js';

/** Who asks for a change, and under which idempotency key. */
export interface Asker {
  readonly caller: Caller;
  readonly key: string;
}

@Injectable()
export class ControlsService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly catalogue: Catalogue,
    private readonly house: House,
    private readonly shards: Shards,
    private readonly revocations: Revocations,
  ) {}

  async list(caller: Caller): Promise<Page<HouseControl>> {
    const all = (await this.house.fresh()).controls.map(({ control, value }) => ({ ...scopeOf(control), value }));
    return { items: all.filter(({ brand }) => brand === undefined || maySeeBrand(caller, brand)), next: null };
  }

  async limit(
    asker: Asker,
    playerId: string,
    { kind, period, currency, amount, ...attribution }: OperatorLimitRequest,
  ): Promise<ChangeRecord> {
    // A limit still counts after the brand has withdrawn its currency, so it can still be removed.
    const isLeftOver = amount === null && this.catalogue.currencies.has(currency);
    const currencies = isLeftOver
      ? this.catalogue.currencies
      : this.catalogue.currenciesOf(await this.house.selectionFor(playerId));
    const { code } = readCurrency(currencies, currency);
    const value = amount === null ? null : readMoney(currencies, { amount, currency }).amount;
    return this.#changePlayer(
      asker,
      playerId,
      CONTROLS.limit(code, kind, period, authorOf(asker.caller).role),
      value,
      attribution,
    );
  }

  exclude(asker: Asker, playerId: string, { until, ...attribution }: OperatorExclusionRequest): Promise<ChangeRecord> {
    const value = until === null ? FOR_EVER : new Date(until).toISOString();
    if (Date.parse(value) <= clock.nowMs()) throw invalidField('until', 'must be in the future');
    return this.#changePlayer(asker, playerId, CONTROLS.excludedUntil, value, attribution);
  }

  async revoke(asker: Asker, playerId: string, attribution: Attribution): Promise<ChangeRecord> {
    const change = await this.#changePlayer(asker, playerId, CONTROLS.tokensRevokedAt, clock.now(), attribution);
    if (typeof change.new === 'string')
      this.revocations.of(await this.shards.home(playerId)).learn(playerId, change.new);
    return change;
  }

  async suspend(asker: Asker, { playerId, game, suspended, ...attribution }: SuspensionRequest): Promise<ChangeRecord> {
    const { caller } = asker;
    if (playerId !== undefined)
      return this.#changePlayer(asker, keyFor(caller, playerId), CONTROLS.suspended, suspended, attribution);
    if (game !== undefined) this.catalogue.readGame(game, 'game', await this.#selectionOf(caller));
    const control = game === undefined ? CONTROLS.suspended : CONTROLS.gameSuspended(game);
    return this.changeHouse(asker, control, suspended, attribution);
  }

  async limitGame(
    asker: Asker,
    game: string,
    { currency: code, actor, reason, ...sent }: GameLimitsRequest,
  ): Promise<ChangeRecord> {
    const selection = await this.#selectionOf(asker.caller);
    const control = CONTROLS.gameLimits(this.catalogue.readGame(game, 'id', selection), code);
    const currency = readCurrency(selection ? this.catalogue.currenciesOf(selection) : this.catalogue.currencies, code);
    const read = (field: keyof typeof sent) => {
      const amount = sent[field];
      if (amount === null) return null;
      const money = readMoney(this.catalogue.currencies, { amount, currency: code }, field);
      const widens = field === 'minStake' ? money.units < currency.minStake : money.units > currency[field];
      if (widens) throw invalidField(field, `can only narrow the limits of ${code}, which are in CROUPIER_CURRENCIES`);
      return money.amount;
    };
    const limits = { minStake: read('minStake'), maxStake: read('maxStake'), maxPayout: read('maxPayout') };
    const { minStake, maxStake } = narrowed(currency, limits);
    if (minStake > maxStake) throw invalidField('minStake', 'must not be over maxStake or maxPayout');
    return this.changeHouse(asker, control, limits, { actor, reason });
  }

  async setRates({ caller, key }: Asker, { base, rates, actor, reason }: RatesRequest): Promise<RatesRecord> {
    const codes = Object.keys(rates);
    if (codes.length === 0) throw invalidField('rates', 'must have at least one rate');
    if (codes.includes(base)) throw invalidField(`rates.${base}`, 'is the base, whose rate is always 1');
    for (const code of codes) readCurrency(this.catalogue.currencies, code, `rates.${code}`);
    const { id: changeId } = identify('operator control', null, key);
    const change = { changeId, base, rates, by: authorOf(caller, actor), reason };
    const record = await this.backEnd.command('wallet', { type: 'change-rates.v1', playerId: null, change }, changeId);
    await this.house.announce();
    return record;
  }

  /** A brand's key changes the brand's own control of that name, and has idempotency keys of its own. */
  async changeHouse(
    { caller, key }: Asker,
    name: string,
    value: ControlValue,
    { actor, reason }: Attribution,
  ): Promise<ChangeRecord> {
    const { brand } = caller;
    const { id: changeId, quoted } = identify(brand ? `control of ${brand}` : 'operator control', null, key);
    const control = brand ? brandControl(brand, name) : name;
    const change = { changeId, control, value, by: authorOf(caller, actor), reason };
    const command = { type: 'change-control.v1', playerId: null, change, quoted } as const;
    const record = await this.backEnd.command('wallet', command, changeId);
    await this.house.announce();
    return record;
  }

  /** A player's keys and the operator's are apart, so a player cannot use up a key that the operator will need. */
  async #changePlayer(
    { caller, key }: Asker,
    playerId: string,
    control: string,
    value: ControlValue,
    { actor, reason }: Attribution,
  ): Promise<ChangeRecord> {
    const by = authorOf(caller, actor);
    const { id: changeId, quoted } = identify(`${by.role} control`, playerId, key);
    const change = { changeId, control, value, by, reason };
    const shard = caller.role === 'player' ? caller.shard : await this.shards.home(playerId);
    return this.backEnd.of(shard).command('wallet', { type: 'change-control.v1', playerId, change, quoted }, changeId);
  }

  async #selectionOf({ brand }: Caller): Promise<Selection | undefined> {
    return brand === undefined ? undefined : this.house.brand(brand);
  }
}
