import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { csvRows } from './csv.js';

test("a player's id comes back whole, and never starts a cell as a formula or a number would", () => {
  const start = fc.constantFrom('', '=', '+', '-', '@', "'", ' =', '007', '",=');
  fc.assert(
    fc.property(start, fc.string({ unit: 'grapheme' }), (first, rest) => {
      const playerId = first + rest;
      const [[cell, amount]] = parse(csvRows(['playerId', 'house'], [{ playerId, house: '-1.50' }]));
      expect([cell.replace(/^'/, ''), amount]).toEqual([playerId, '-1.50']);
      expect(cell).not.toMatch(/^\s*[=+\-@\d]/);
    }),
  );
});
