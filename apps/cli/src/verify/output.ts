import { ACTIVE_CHARACTERS, inert, print } from '../terminal.js';

/** How results are to be printed. */
export interface Format {
  json?: true;
  explain?: true;
}

/** JSON.stringify leaves some characters that act on a terminal. Escaped, they still parse to the same text. */
export function printJson(value: object): Promise<void> {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return print(JSON.stringify(value).replace(ACTIVE_CHARACTERS, (text) => text.split('').map(escape).join('')));
}

export function complain(message: string): void {
  console.error(inert(`croupier: ${message}`));
}

export function warn(warnings: readonly string[] = [], at?: string): void {
  for (const warning of warnings) complain(`${at === undefined ? '' : `${at}: `}warning: ${warning}`);
}

export const flagOf = (field: string) => `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
