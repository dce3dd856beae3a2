/** What replay knows of the house's stream. Every replayer follows it, since every bet is held against it. */
import {
  type Announcement,
  brandControl,
  brandOf,
  CONTROLS,
  type ControlValue,
  type CurrencyTerms,
  DEFAULT_BRAND,
  type GameTerms,
  isGuest,
  type LogEvent,
  scopeOf,
  stricterOf,
} from '@croupier/contracts';
import { changedTo, type History, startingWith, valuesAt } from '@croupier/controls';
import { type RateTable, withRates } from '@croupier/money';
import type { TermsChange } from './notes.js';

/** A value that was set before the first event that replay read. Any bet may have kept to it. */
export const UNKNOWN = 'unknown';
type Known<Value> = Value | typeof UNKNOWN;

export interface HouseState {
  /** The stream's start was not read. It is unset until one of its events has been. */
  joinedLate?: boolean;
  /** The wallet has announced terms or recorded its start, so from here on every bet needs announced terms. */
  announces?: true;
  /** Of the stream's last event. */
  lastTime?: string;
  readonly terms: Partial<Record<string, History<Known<Announcement['terms']>>>>;
  readonly controls: Partial<Record<string, History<Known<{ value: ControlValue }>>>>;
  rates?: History<RateTable | null>;
  /** Some control holds for one brand alone. */
  hasBrandControls?: true;
  /** For each brand that has changed: whether it has ever had a wallet of its own. */
  wallets?: Partial<Record<string, boolean>>;
}

export const newHouse = (): HouseState => ({ terms: {}, controls: {} });

const SETS_TERMS = /^(profile|games\/[^/]+\/limits\/[^/]+)$/;
const SUSPENDS = /^(games\/[^/]+\/)?suspended$/;

/** Takes in an event of the house's stream in the wallet, and gives the change of terms that it makes, if any. */
export function followHouse(house: HouseState, event: LogEvent): Omit<TermsChange, 'at'> | undefined {
  const { time } = event;
  house.lastTime = time;
  house.joinedLate ??= event.streamversion > 1;
  const unseen = house.joinedLate ? startingWith<typeof UNKNOWN>(UNKNOWN) : undefined;

  if (event.type === 'croupier.terms.announced.v1') {
    const { name, terms } = event.data;
    const before = house.terms[name];
    house.announces = true;
    house.terms[name] = changedTo(before ?? unseen, terms, time);
    return { time, name, old: before && before.current !== UNKNOWN ? before.current : null, new: terms };
  }
  if (event.type === 'croupier.service.started.v1' && event.data.service === 'wallet') house.announces = true;
  if (event.type === 'croupier.rates.changed.v1') {
    const table = withRates(house.rates?.current ?? undefined, event.data);
    house.rates = changedTo(house.rates ?? startingWith(null), table, time);
  }
  if (event.type === 'croupier.brand.changed.v1') {
    const { id, wallet } = event.data.brand;
    (house.wallets ??= {})[walletName(id)] ||= wallet !== null;
  }
  if (event.type !== 'croupier.control.changed.v1') return undefined;
  const { control: name, new: value } = event.data;
  const { control } = scopeOf(name);
  if (!SETS_TERMS.test(control) && !SUSPENDS.test(control)) return undefined;
  if (control !== name) house.hasBrandControls = true;
  const before = house.controls[name] ?? unseen ?? startingWith({ value: null });
  house.controls[name] = changedTo(before, { value }, time);
  const old = before.current === UNKNOWN ? event.data.old : before.current.value;
  return SETS_TERMS.test(control) ? { time, name, old, new: value } : undefined;
}

/** A brand may be called "constructor", so its bare id is no key. */
const walletName = (brand: string) => `brands/${brand}`;

/** Whether the player's money may be in a brand's own wallet. A partial replay may have missed the brand's making. */
export function mayUseOwnWallet({ wallets }: HouseState, playerId: string, partial: boolean): boolean {
  const brand = brandOf(playerId);
  return !isGuest(playerId) && (wallets?.[walletName(brand)] ?? (partial && brand !== DEFAULT_BRAND));
}

/** With `mayBeStricter`, a control that was set before replay began may narrow the value. */
export interface InForce {
  readonly value: ControlValue;
  readonly mayBeStricter?: true;
}

const UNSET: InForce = { value: null };

/** What was in force for one player's brand at one time. Each list has the current value first. */
export class HouseAt {
  readonly #nowMs: number;

  /** A stake that took over an earlier event's date may have been taken at any time since the house's last event. */
  constructor(
    readonly state: HouseState,
    readonly playerId: string,
    time: string,
    isClockKnown = true,
  ) {
    const { lastTime = time } = state;
    this.#nowMs = Date.parse(isClockKnown || time < lastTime ? time : lastTime);
  }

  /** The schema of an announcement ties the kind of its terms to its name. */
  terms<Kind extends GameTerms | CurrencyTerms>(name: string): Known<Kind>[] {
    const history = this.state.terms[name];
    if (history) return valuesAt(history, this.#nowMs) as Known<Kind>[];
    return this.state.joinedLate || !this.state.announces ? [UNKNOWN] : [];
  }

  /** As `controlsOfBrand` has it, for each value of the deployment's and each of the brand's. */
  control(name: string): Known<InForce>[] {
    if (name === CONTROLS.profile) return this.#values(brandControl(brandOf(this.playerId), name));
    const general = this.#values(name);
    if (!this.state.hasBrandControls && !this.state.joinedLate) return general;
    const own = this.#values(brandControl(brandOf(this.playerId), name));
    return general.flatMap((one) =>
      own.map((other): Known<InForce> => {
        if (one !== UNKNOWN && other !== UNKNOWN) return { value: stricterOf(one.value, other.value) };
        const known = one === UNKNOWN ? other : one;
        return known === UNKNOWN ? known : { value: known.value, mayBeStricter: true };
      }),
    );
  }

  get rates(): (RateTable | undefined)[] {
    return this.state.rates ? valuesAt(this.state.rates, this.#nowMs).map((table) => table ?? undefined) : [undefined];
  }

  /**
   * Whether a rate that replay lacks is one that the wallet lacked, and had to refuse a bet for. A wallet that did not
   * yet announce terms let a limit bind only its own currency.
   */
  get hasAllRates(): boolean {
    return this.state.announces === true && !this.state.joinedLate;
  }

  isSuspended(game: string): boolean {
    const isSet = (name: string) => this.control(name).every((known) => known !== UNKNOWN && known.value);
    return isSet(CONTROLS.suspended) || isSet(CONTROLS.gameSuspended(game));
  }

  #values(name: string): Known<InForce>[] {
    const history = this.state.controls[name];
    return history ? valuesAt(history, this.#nowMs) : [this.state.joinedLate ? UNKNOWN : UNSET];
  }
}
