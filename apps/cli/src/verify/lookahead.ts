/** A stream whose items can be put back, since a pipe cannot be opened again once its format is known. */
export class Lookahead<Item> implements AsyncIterable<Item> {
  readonly #source: AsyncIterator<Item>;
  readonly #returned: Item[] = [];

  constructor(source: AsyncIterable<Item>) {
    this.#source = source[Symbol.asyncIterator]();
  }

  async take(): Promise<Item | undefined> {
    if (this.#returned.length > 0) return this.#returned.shift();
    const next = await this.#source.next();
    return next.done ? undefined : next.value;
  }

  putBack(items: readonly Item[]): void {
    this.#returned.unshift(...items);
  }

  /** Leaving a loop over this early leaves the rest of the stream to be read. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Item> {
    for (let item = await this.take(); item !== undefined; item = await this.take()) yield item;
  }
}
