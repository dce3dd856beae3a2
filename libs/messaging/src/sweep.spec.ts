import { eventually } from '../../../test/support/wait.js';
import { MAX_BATCH } from './bus.js';
import { sweep } from './sweep.js';

test('the first sweep pages through all that is overdue, and later ones look only at what fell due lately', async () => {
  const [pages, published] = [[], []];
  const stop = sweep('test', 1, { publish: async (commands) => published.push(...commands) }, async (page) => {
    pages.push(page);
    return Array.from({ length: [MAX_BATCH, 3][pages.length - 1] ?? 0 }, (_, i) => ({ id: `id ${i}`, command: i }));
  });
  await eventually(() => expect(pages.length).toBeGreaterThan(3)).finally(stop);

  expect(published).toHaveLength(MAX_BATCH + 3);
  expect(pages[1]).toMatchObject({ since: new Date(0), afterId: `id ${MAX_BATCH - 1}` });
  expect(pages[2]).toMatchObject({ since: new Date(pages[0].now - 4), afterId: pages[0].afterId });
});
