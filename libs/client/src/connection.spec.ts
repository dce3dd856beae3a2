import { isProblem, OperatorClient, PlayerClient, ProblemError, UnansweredError } from './index.js';

const url = 'http://127.0.0.1:1';
const TEN = { amount: '10', currency: 'USD' };

const json =
  (status, body = {}) =>
  () =>
    Response.json(body, { status });
const problem =
  (status, code, headers = {}) =>
  () =>
    Response.json(
      { status, code, detail: code },
      { status, headers: { 'content-type': 'application/problem+json', ...headers } },
    );
const lost = () => Promise.reject(new TypeError('fetch failed'));
const silent = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

/** A server that gives these answers in turn, and then the last for ever. */
function scripted(...answers) {
  const calls = [];
  const fetch = async (url, init) => {
    calls.push({ url, body: init.body, at: Date.now(), ...Object.fromEntries(init.headers) });
    return (answers[calls.length - 1] ?? answers.at(-1))(init);
  };
  return { calls, fetch, operator: new OperatorClient({ url, key: 'key', fetch }) };
}

async function settled(promise) {
  const outcome = promise.catch((error) => error);
  await jest.runAllTimersAsync();
  return outcome;
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('the same request is sent until it has a final answer', async () => {
  const { calls, operator } = scripted(
    json(202),
    problem(503, 'unavailable'),
    problem(500, 'internal_error'),
    () => new Response('<h1>Bad gateway</h1>', { status: 502 }),
    lost,
    silent,
    () => new Response('{"bal', { status: 201 }),
    json(201, { balance: '10' }),
  );
  expect(await settled(operator.deposit('a/b?', TEN))).toEqual({ balance: '10' });
  expect(calls).toHaveLength(8);
  for (const call of calls) expect(call).toEqual({ ...calls[0], at: call.at });
  expect(calls[0].url).toBe(`${url}/v1/players/a%2Fb%3F/deposits`);
  await settled(operator.deposit('ann', TEN));
  expect(calls[8]['idempotency-key']).not.toBe(calls[0]['idempotency-key']);
});

test('Retry-After is waited for, unless it is too long', async () => {
  const limited = (seconds) => problem(429, 'rate_limited', { 'retry-after': seconds });
  const { calls, operator } = scripted(limited('7'), limited('3600'));
  const error = await settled(operator.deposit('ann', TEN));
  expect(error).toMatchObject({ name: 'ProblemError', code: 'rate_limited', retryAfterMs: 3_600_000 });
  expect(calls).toHaveLength(2);
  expect(calls[1].at - calls[0].at).toBeGreaterThanOrEqual(7_000);
});

test('a refusal is thrown at once, with its code', async () => {
  const { calls, operator } = scripted(problem(402, 'insufficient_funds'));
  const error = await settled(operator.withdraw('ann', TEN));
  expect(error).toBeInstanceOf(ProblemError);
  expect([isProblem(error, 'insufficient_funds'), isProblem(error, 'forbidden'), calls.length]).toEqual([
    true,
    false,
    1,
  ]);
});

test.each([
  ['no answer', lost, 10],
  ['rate limits', problem(429, 'rate_limited'), 10],
  ['a key that has been withdrawn', problem(401, 'unauthenticated'), 2],
])('a 202 and then %s leave the outcome open, with the key to ask again by', async (_, answer, attempts) => {
  const { calls, operator } = scripted(json(202), answer);
  const error = await settled(operator.deposit('ann', TEN));
  expect(error).toBeInstanceOf(UnansweredError);
  expect([error.idempotencyKey, calls.length]).toEqual([calls[0]['idempotency-key'], attempts]);
});

test('an expired token is renewed, once', async () => {
  const { calls, fetch } = scripted(problem(401, 'token_expired'));
  let tokens = 0;
  const error = await settled(new PlayerClient({ url, fetch, token: async () => `token-${++tokens}` }).seeds());
  expect(error.code).toBe('token_expired');
  expect(calls.map(({ authorization }) => authorization)).toEqual(['Bearer token-1', 'Bearer token-2']);
});

test('an id that a URL would drop is never sent', async () => {
  await expect(scripted().operator.balances('..')).rejects.toThrow('is no id');
});
