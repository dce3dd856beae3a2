import { hash } from 'node:crypto';

/** Any text as a key of 16 bytes, in the form that PostgreSQL gives a uuid. */
export function refOf(text: string): string {
  return hash('sha256', text).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

/** The first 48 bits of such a key, or of a round's id. Two that share them only cost a reader one more block. */
export function mentionOf(ref: string): number {
  return parseInt(ref.slice(0, 8) + ref.slice(9, 13), 16);
}
