import { messageOf, UsageError } from '@croupier/platform/errors';
import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { inert } from './terminal.js';

export const MAX_LINE_BYTES = 1024 * 1024;
/** Each read wakes another thread, so reads are large. Text is cheaper to make and to collect in small pieces. */
const READ_BYTES = 512 * 1024;
const CHUNK_BYTES = 64 * 1024;

/** `end` is the line break that followed it. */
export type Line = { number: number; text: string; end: string } | { number: number; fault: string };

export function isTooLong(text: string): boolean {
  // No character takes more than three bytes for each of its UTF-16 units.
  return text.length * 3 > MAX_LINE_BYTES && Buffer.byteLength(text) > MAX_LINE_BYTES;
}

export async function* readBytes(file: string): AsyncGenerator<Buffer> {
  try {
    for await (const bytes of createReadStream(file, { highWaterMark: READ_BYTES }) as AsyncIterable<Buffer>) {
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
    }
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
  let decoder: Decoder | undefined;
  let [start, isDamaged] = [Buffer.alloc(0), false];
  const read = (bytes: Buffer, stream: boolean) => {
    if (!decoder) {
      const encoding = encodingOf(bytes);
      const damaged = () => {
        if (!isDamaged) onDamage(encoding.toUpperCase());
        isDamaged = true;
      };
      decoder = encoding === 'utf-8' ? utf8Decoder(damaged) : utf16Decoder(encoding, damaged);
    }
    return decoder(bytes, stream);
  };
  for await (const bytes of chunks) {
    // It takes two bytes to tell the encoding, and a pipe may give just one.
    if (decoder) yield read(bytes, true);
    else if ((start = Buffer.concat([start, bytes])).length >= 2) yield read(start, true);
  }
  yield read(decoder ? Buffer.alloc(0) : start, false);
}

/** With `stream`, more bytes follow, so a character may be cut in two. */
type Decoder = (bytes: Buffer, stream: boolean) => string;

/** TextDecoder gives two bytes a character even for ASCII, which slows all that reads the text. */
function utf8Decoder(onDamage: () => void): Decoder {
  let held: Buffer = Buffer.alloc(0);
  let hasBegun = false;
  return (chunk, stream) => {
    const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    const whole = bytes.subarray(0, stream ? endOfWholeCharacters(bytes) : bytes.length);
    held = bytes.subarray(whole.length);
    if (!isUtf8(whole)) onDamage();
    const text = hasBegun ? whole.toString() : whole.toString().replace(/^\uFEFF/, '');
    hasBegun ||= whole.length > 0;
    return text;
  };
}

/** A character that is cut short has its first byte, of 0xc0 or more, among the last three. */
function endOfWholeCharacters(bytes: Buffer): number {
  for (let at = bytes.length - 1; at >= bytes.length - 3 && (bytes[at] ?? 0) >= 0x80; at--) {
    if ((bytes[at] ?? 0) >= 0xc0) return at;
  }
  return bytes.length;
}

function utf16Decoder(encoding: string, onDamage: () => void): Decoder {
  const [strict, lenient] = [new TextDecoder(encoding, { fatal: true }), new TextDecoder(encoding)];
  return (bytes, stream) => {
    try {
      strict.decode(bytes, { stream });
    } catch {
      onDamage();
    }
    return lenient.decode(bytes, { stream });
  };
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
    // The chunk is split by itself. Joined to `rest`, one wide character would make all later text two bytes wide.
    const isHeld = rest.endsWith('\r');
    const { texts: parts, ends } = splitLines(isHeld ? `\r${text}` : text);
    parts[0] = (isHeld ? rest.slice(0, -1) : rest) + parts[0];
    const lines: Line[] = [];
    rest = parts.pop() ?? '';
    for (const [i, part] of parts.entries()) {
      if (!isSkipping) lines.push(lineOf(part, ends?.[i] ?? '\n'));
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

/** A carriage return at the very end may be half of a CRLF, so it waits for the next chunk. */
const LINE_BREAK = /\r\n|\n|\r(?!$)/g;

/** Without `ends`, each is a line feed. */
function splitLines(text: string): { texts: string[]; ends?: string[] | null } {
  return text.includes('\r')
    ? { texts: text.split(LINE_BREAK), ends: text.match(LINE_BREAK) }
    : { texts: text.split('\n') };
}
