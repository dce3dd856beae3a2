/** Lines of text kept under keys: all that replay must remember that grows with the log. A file can hold them. */
export interface Spill {
  put(key: string, line: string): void;
  /** What is under the key now, in chunks of a bounded size. Later changes do not show in it. */
  read(key: string): Iterable<string[]>;
  drop(key: string): void;
  keys(): Iterable<string>;
}

export class MemorySpill implements Spill {
  readonly #lines = new Map<string, string[]>();

  put(key: string, line: string): void {
    const lines = this.#lines.get(key);
    if (lines) lines.push(line);
    else this.#lines.set(key, [line]);
  }

  read(key: string): string[][] {
    const lines = this.#lines.get(key);
    return lines ? [lines] : [];
  }

  drop(key: string): void {
    this.#lines.delete(key);
  }

  keys(): string[] {
    return [...this.#lines.keys()];
  }
}
