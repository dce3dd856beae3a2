import { shapeFault } from '@croupier/contracts';
import { UsageError } from '@croupier/platform/errors';
import { inert } from './terminal.js';
import { decode, type Line, linesOf, readBytes } from './text-file.js';

const MAX_DEPTH = 16;

export type JsonLine = { at: string; value: unknown } | { at: string; fault: string };

/** Streams a JSON Lines file. Line endings, a byte-order mark, UTF-16 and blank lines make no difference. */
export async function* readJsonLines(file: string): AsyncGenerator<JsonLine> {
  let number = 0;
  const texts = decode(readBytes(file), (encoding) => {
    throw new UsageError(`${file} is not ${encoding} text, at or after line ${number + 1}`);
  });
  for await (const line of linesOf(texts)) {
    number = line.number;
    yield* parseLine(line, file);
  }
}

/** A file that is one JSON value, read whole. */
export async function readJsonFile(file: string, maxMiB: number): Promise<unknown> {
  const refuse = (why: string): never => {
    throw new UsageError(inert(`${file}: ${why}`));
  };
  let whole = '';
  for await (const text of decode(readBytes(file), (encoding) => refuse(`the file is not ${encoding} text`))) {
    whole += text;
    if (whole.length > maxMiB * 2 ** 20) refuse(`the file is longer than ${maxMiB} MiB`);
  }
  const parsed = parseJson(whole, file, 'file');
  return 'fault' in parsed ? refuse(parsed.fault) : parsed.value;
}

export function* parseLine(line: Line, file: string): Generator<JsonLine> {
  const at = `${file}:${line.number}`;
  if ('fault' in line) yield { at, fault: line.fault };
  else if (line.text.trim() !== '') yield parseJson(line.text, at, 'line');
}

/** `what` is the word for this piece of text in a fault. */
export function parseJson(text: string, at: string, what: string): JsonLine {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    return { at, fault: `the ${what} is not JSON, or is cut short` };
  }
  const misshapen = shapeFault(value, MAX_DEPTH);
  return misshapen ? { at, fault: `${misshapen.field}: ${misshapen.fault}` } : { at, value };
}
