import { ByteStream, Draws } from '@croupier/fairness';

/** Repeatable choices. Each name has a stream of its own, so one player's choices never shift another's. */
export class Chance {
  readonly #stream: ByteStream;
  #nonce = 0;

  constructor(seed: string, name: string) {
    this.#stream = new ByteStream(seed, name);
  }

  below(bound: number): number {
    return new Draws(this.#stream.at(this.#nonce++)).below(bound);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.below(items.length)];
    if (item === undefined) throw new RangeError('there is nothing to pick from');
    return item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
