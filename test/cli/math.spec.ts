import { croupier } from '../support/cli.js';

test('the return as a fraction and a decimal, with hit rate and standard deviation', async () => {
  const { status, stdout } = await croupier([
    'math',
    'limbo',
    '--params',
    '{"target":"4"}',
    '--house-edge',
    '0.2',
    '--json',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    rtp: '0.8',
    rtpFraction: '4/5',
    hitRate: '0.2',
    standardDeviation: '1.600000',
  });
  expect(status).toBe(0);
});

test('params that are left out come from an example, which is shown', async () => {
  const { stdout } = await croupier(['math', 'mines', '--params', '{"size":3}']);
  expect(stdout).toMatch(/mines@1 \{"size":3,"mines":3\}[^]*return +0.99 = 99\/100\nhit rate +0.6666666667/);
});

test.each([
  [['chess'], 'must be one of baccarat'],
  [['plinko', '--params', '{"rows":7}'], '--params.rows'],
  [['plinko', '--params', '[]'], '--params: must be JSON'],
  [['plinko', '--house-edge', '0.02'], 'pays by table'],
  [['dice', '--house-edge', '2%'], '--house-edge: must be a decimal'],
])('%j is unusable', async (args, message) => {
  expect(await croupier(['math', ...args])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
