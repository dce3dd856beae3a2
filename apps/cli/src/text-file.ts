import { messageOf, UsageError } from '@croupier/platform/errors';
import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { inert } from './terminal.js';

export const MAX_LINE_BYTES = 1024 * 1024;

/** `end` is the line break that followed it. */
export type Line = { number: number; text: string; end: string } | { number: number; fault: string };

export function isTooLong(text: string): boolean {
  // No character takes more than three bytes for each of its UTF-16 units.
  return text.length * 3 > MAX_LINE_BYTES && Buffer.byteLength(text) > MAX_LINE_BYTES;
}

export async function* readBytes(file: string): AsyncGenerator<Buffer> {
  try {
    for await (const bytes of createReadStream(file)) yield bytes as Buffer;
  } catch (error) {
    throw new UsageError(`${file} cannot be read: ${messageOf(error)}`);
  }
}

/**
 * Streams UTF-8 or UTF-16 as text. Bytes that are neither become U+FFFD, but `onDamage` is called first: a seed with
 * a byte replaced would give a wrong draw and no error.
 */
export async function* decode(
  chunks: AsyncIterable<Buffer>,
  onDamage: (encoding: string) => void,
): AsyncGenerator<string> {
  let decoders: { strict: TextDecoder; lenient: TextDecoder } | undefined;
  let [start, isDamaged] = [Buffer.alloc(0), false];
  const read = (bytes: Buffer, stream: boolean) => {
    const encoding = encodingOf(bytes);
    decoders ??= { strict: new TextDecoder(encoding, { fatal: true }), lenient: new TextDecoder(encoding) };
    try {
      if (!isDamaged) decoders.strict.decode(bytes, { stream });
    } catch {
      isDamaged = true;
      onDamage(decoders.strict.encoding.toUpperCase());
    }
    return decoders.lenient.decode(bytes, { stream });
  };
  for await (const bytes of chunks) {
    // It takes two bytes to tell the encoding, and a pipe may give just one.
    if (decoders) yield read(bytes, true);
    else if ((start = Buffer.concat([start, bytes])).length >= 2) yield read(start, true);
  }
  yield read(decoders ? Buffer.alloc(0) : start, false);
}

function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : 'utf-8';
}

/** A small file, read whole. */
export async function readTextFile(file: string, maxMiB: number): Promise<string> {
  const refuse = (why: string): never => {
    throw new UsageError(inert(`${file}: ${why}`));
  };
  let whole = '';
  for await (const text of decode(readBytes(file), (encoding) => refuse(`the file is not ${encoding} text`))) {
    whole += text;
    if (whole.length > maxMiB * 2 ** 20) refuse(`the file is longer than ${maxMiB} MiB`);
  }
  return whole;
}

export async function* linesOf(texts: AsyncIterable<string>): AsyncGenerator<Line> {
  for await (const lines of lineBatchesOf(texts)) yield* lines;
}

/** A line that is too long is refused as soon as that is known, and the rest of it is passed over. */
export async function* lineBatchesOf(texts: AsyncIterable<string>): AsyncGenerator<Line[]> {
  let [number, rest, isSkipping] = [1, '', false];
  const lineOf = (text: string, end: string): Line =>
    isTooLong(text) ? { number, fault: 'the line is longer than 1 MiB' } : { number, text, end };

  for await (const text of texts) {
    // A carriage return at the very end may be half of a CRLF, so it waits for the next chunk.
    const parts = (rest + text).split(/(\r\n|\n|\r(?!$))/);
    const lines: Line[] = [];
    rest = parts.pop() ?? '';
    for (let i = 0; i < parts.length; i += 2) {
      if (!isSkipping) lines.push(lineOf(parts[i] ?? '', parts[i + 1] ?? ''));
      [number, isSkipping] = [number + 1, false];
    }
    const held = rest.endsWith('\r') ? '\r' : '';
    if (!isSkipping && isTooLong(held ? rest.slice(0, -1) : rest)) {
      lines.push(lineOf(rest, ''));
      isSkipping = true;
    }
    if (isSkipping) rest = held;
    yield lines;
  }
  if (!isSkipping) yield [lineOf(rest.replace(/\r$/, ''), '')];
}
