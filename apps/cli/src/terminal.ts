import { once } from 'node:events';

/** Those that act on a terminal instead of showing on it. */
export const ACTIVE_CHARACTERS = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Writes a line of results, and waits if the reader is behind. */
export async function print(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

/** Text from a file must not be able to move the cursor, reorder a line or forge one. */
export function inert(text: string): string {
  return text.replace(ACTIVE_CHARACTERS, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}
