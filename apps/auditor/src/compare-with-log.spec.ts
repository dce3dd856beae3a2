import { compareWithLog } from './compare-with-log.js';

test.each([
  ['has blocks is a difference', [{}], ['audit.head']],
  ['was never begun is none', [], []],
])('a log that has no head and %s', async (_name, blocks, tables) => {
  const database = { query: async (text) => (text.includes('audit.blocks') ? blocks : []) };
  const found = [];
  for await (const { table } of compareWithLog(database, [])) found.push(table);
  expect(found).toEqual(tables);
});
