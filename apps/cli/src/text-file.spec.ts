import fc from 'fast-check';
import { Readable } from 'node:stream';
import { decode, linesOf } from './text-file.js';

async function read(bytes, size) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
  const [lines, damage] = [[], []];
  for await (const line of linesOf(decode(Readable.from(chunks), (encoding) => damage.push(encoding))))
    lines.push(line);
  return { lines, damage };
}

test('lines are the same wherever the chunks end, even in a character or a line break', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '—', '🎲', '\uFEFF', '\uFFFD', '\r', '\n') });
  await fc.assert(
    fc.asyncProperty(text, fc.integer({ min: 1, max: 9 }), async (start, size) => {
      const parts = `${start}.`.split(/(\r\n|\r|\n)/);
      const lines = parts.flatMap((part, i) =>
        i % 2 ? [] : { number: i / 2 + 1, text: part, end: parts[i + 1] ?? '' },
      );
      expect(await read(Buffer.from(`\uFEFF${start}.`), size)).toEqual({ lines, damage: [] });
    }),
  );
});

test.each(['6161e280', '6161e28061', '61618080808061', '6161ff61ff'])('the bytes %s are damaged, once', async (hex) => {
  for (const size of [1, 3, 9]) expect((await read(Buffer.from(hex, 'hex'), size)).damage).toEqual(['UTF-8']);
});
