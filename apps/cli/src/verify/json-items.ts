import { UsageError } from '@croupier/platform/errors';
import { type JsonLine, parseJson } from '../json-lines.js';
import { isTooLong, MAX_LINE_BYTES } from '../text-file.js';

/**
 * Streams the items of a JSON array, or else objects that follow each other, as jq prints them. It finds only where
 * each item ends and leaves the rest to JSON.parse, because a streaming parser would stop at the first bad item.
 */
export async function* jsonItems(texts: AsyncIterable<string>, file: string): AsyncGenerator<JsonLine> {
  let array: 'none' | 'open' | 'closed' = 'none';
  let [line, count, previous] = [1, 0, ''];
  let item: Item | undefined;

  for await (const text of texts) {
    for (const character of text) {
      const isBreak = character === '\r' || character === '\n';
      if (isBreak && previous + character !== '\r\n') line++;
      previous = character;

      if (item?.endsBefore(character)) {
        yield item.parse();
        item = undefined;
      }
      if (item) item.add(character);
      else if (/[\s,]/.test(character)) continue;
      else if (array === 'closed') throw new UsageError(`${file}:${line}: there is more text after the array's end`);
      else if (character === '[' && array === 'none' && count === 0) array = 'open';
      else if (character === ']' && array === 'open') array = 'closed';
      else (item = new Item(`${file}:${line} (item ${++count})`)).add(character);
    }
  }
  if (item) yield item.parse();
  if (array === 'open') throw new UsageError(`${file}:${line}: the array does not end, so the file may be cut short`);
}

class Item {
  #text = '';
  #depth = 0;
  #isClosed = false;
  #string: 'outside' | 'inside' | 'escape' = 'outside';

  constructor(private readonly at: string) {}

  endsBefore(character: string): boolean {
    return this.#isClosed || (this.#depth === 0 && this.#string === 'outside' && ',]{\r\n'.includes(character));
  }

  add(character: string): void {
    if (this.#text.length <= MAX_LINE_BYTES) this.#text += character;
    // No string holds a raw line break, so a lost quote spoils only its own line.
    if (character === '\n' || character === '\r') this.#string = 'outside';
    else if (this.#string === 'escape') this.#string = 'inside';
    else if (character === '"') this.#string = this.#string === 'inside' ? 'outside' : 'inside';
    else if (this.#string === 'inside') this.#string = character === '\\' ? 'escape' : 'inside';
    else if (character === '{' || character === '[') this.#depth++;
    else if (character === '}' || character === ']') this.#isClosed = --this.#depth <= 0;
  }

  parse(): JsonLine {
    if (isTooLong(this.#text)) return { at: this.at, fault: 'the item is longer than 1 MiB' };
    return parseJson(this.#text, this.at, 'item');
  }
}
