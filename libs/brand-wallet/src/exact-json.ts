import { type Fields, fieldsIn } from './protocol.js';

/** The closing quote is optional so that an unclosed string is scanned once. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*/gs;

/** Numbers come out as their text, since a double cannot hold a 64-bit integer. What is not a JSON object has no fields. */
export function parseExactly(text: string): Fields {
  try {
    return fieldsIn(JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : `"${token}"`))));
  } catch {
    return {};
  }
}
