import { MAX_BATCH } from './bus.js';

/** Messages published together to one topic. `id` is their row, if the topic is durable. */
export interface Parcel {
  readonly id?: number;
  readonly values: string[];
}

export class ParcelQueue {
  /** Messages that are waiting, or taken and not yet done. */
  unhandled = 0;
  readonly #parcels: Parcel[] = [];
  readonly #sleepers: (() => void)[] = [];

  put(parcel: Parcel): void {
    this.#parcels.push(parcel);
    this.unhandled += parcel.values.length;
    this.wake();
  }

  done(parcels: Parcel[]): void {
    for (const { values } of parcels) this.unhandled -= values.length;
  }

  putBack(parcels: Parcel[]): void {
    this.#parcels.unshift(...parcels);
  }

  /** Whole parcels, until they hold a full batch. */
  take(): Parcel[] {
    let messages = 0;
    const last = this.#parcels.findIndex(({ values }) => (messages += values.length) >= MAX_BATCH);
    return this.#parcels.splice(0, last < 0 ? Infinity : last + 1);
  }

  changed(): Promise<void> {
    return new Promise((resolve) => this.#sleepers.push(resolve));
  }

  wake(): void {
    for (const resolve of this.#sleepers.splice(0)) resolve();
  }
}
