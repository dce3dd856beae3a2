import { currentTrace, withTrace } from '@croupier/telemetry';
import { HealthService } from '../health/health.service.js';
import { House } from '../house/house.service.js';
import { Revocations } from '../house/revocations.service.js';
import { TablesService } from '../tables/tables.service.js';

const REQUEST = { traceId: 'ab'.repeat(16), caller: 'player ann' };

async function tracesOf(work) {
  const traces = new Set();
  const query = async () => (
    traces.add(JSON.stringify(currentTrace())),
    { items: [], next: null, controls: [], brands: [], shards: [] }
  );
  await withTrace(REQUEST, () => work({ query, of: () => ({ query }) }));
  return [...traces].map((trace) => JSON.parse(trace));
}

test.each([
  ['following the house', (backEnd) => new House(backEnd).fresh()],
  ['following the revocations', (backEnd) => new Revocations(backEnd).of(1).catchUp()],
  [
    'the pings of a health check',
    (backEnd) => new HealthService(backEnd, { begun: false }, new House(backEnd)).requireReady(),
  ],
  ["a table's recent round", (backEnd) => new TablesService(backEnd).recent('crash')],
  ["a table's feed", (backEnd) => new TablesService(backEnd).feed('crash').listen({ send: jest.fn() })()],
])('%s is shared, so it has neither the trace nor the caller of the request that starts it', async (_name, work) => {
  expect(await tracesOf(work)).toEqual([{}]);
});

test("a request's own read has both", async () => {
  expect(await tracesOf((backEnd) => new TablesService(backEnd).latest('crash').catch(jest.fn()))).toEqual([REQUEST]);
});
