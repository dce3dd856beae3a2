import { pythonWith } from '@croupier/cluster';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { promisify } from 'node:util';
import { DICE, mines } from '../support/api.js';
import { cleanEnvironment, runNode } from '../support/cli.js';
import { Contract } from '../support/contract.js';
import { needing } from '../support/programs.js';
import { useSystem } from '../support/system.js';

const system = useSystem({ env: { CROUPIER_SLOTS: 'examples/lanterns.json' } });

const operations = () =>
  Object.entries(system.api.contract.openApi.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ route: `${method.toUpperCase()} ${path}`, ...operation })),
  );

function savedDocument() {
  const file = system.scratch.path('openapi.json');
  writeFileSync(file, JSON.stringify(system.api.contract.openApi));
  return file;
}

test("Redocly's lint finds no error, and warns only that refusals are listed as the default answer", async () => {
  const offline = { REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' };
  const lint = ['lint', savedDocument(), '--format=json', '--max-problems=1000'];
  const { status, stdout } = await runNode(['node_modules/@redocly/cli/bin/cli.js', ...lint], offline);
  const { totals, problems } = JSON.parse(stdout);
  expect(problems.filter(({ ruleId }) => ruleId !== 'operation-4xx-response')).toEqual([]);
  expect([status, totals.errors]).toEqual([0, 0]);
});

needing('python').test('a generated Python client lacks nothing, and plays dice and Mines', async () => {
  const python = await pythonWith('openapi-python-client==0.29.1');
  const env = {
    ...cleanEnvironment,
    // The generator tidies its output with ruff, which is installed beside it.
    PATH: dirname(python) + delimiter + process.env.PATH,
    PYTHONPATH: system.scratch.folder,
    CROUPIER_OPERATOR_KEY: system.api.operatorKey,
  };
  const run = async (...args) => (await promisify(execFile)(python, args, { env })).stdout;
  await run(
    ...['-m', 'openapi_python_client', 'generate', '--path', savedDocument(), '--meta', 'none', '--fail-on-warning'],
    ...['--config', 'examples/python/generator.yaml', '--output-path', system.scratch.path('croupier_client')],
  );

  const printed = await run('examples/python/play.py', system.api.urls[0]);
  const [board, roll] = (await system.api.call('/v1/rounds?playerId=ann')).body.items;
  expect([board, roll]).toMatchObject([
    { status: 'settled', params: { size: 5, mines: 3 } },
    { status: 'settled', params: DICE.params },
  ]);
  expect(printed.split('\n')).toEqual([
    `dice: rolled ${roll.draw.roll}, paid ${roll.payout}`,
    `mines: revealed [${board.state.revealed}], mines at [${board.draw.mines.join(', ')}], paid ${board.payout}`,
    '',
  ]);

  // It tries each game's class in turn, so each round must end in its own, and an operator's slot in the last.
  const player = await system.api.player();
  for (const game of ['blackjack', 'flip', 'hanabi', 'tome-of-life', 'lanterns'])
    await player.finish((await player.bet({ game, amount: '1', currency: 'USD' })).body);
  const listing = `import os, sys
from croupier_client import AuthenticatedClient
from croupier_client.api.rounds import rounds_list
client = AuthenticatedClient(sys.argv[1], token=os.environ["CROUPIER_OPERATOR_KEY"])
print(*(type(each).__name__ for each in rounds_list.sync(client=client, player_id=sys.argv[2]).items))`;
  expect(await run('-c', listing, system.api.urls[0], player.id)).toBe(
    'OtherRound TomeOfLifeRound HanabiRound FlipRound BlackjackRound\n',
  );
});

test("a round fits the document only with its own game's params, state, moves and draw", async () => {
  const player = await system.api.player();
  const [open, roll] = [await player.survivedOnce(), (await player.bet()).body];
  // Its own, since the system's keeps every breach.
  const contract = new Contract(system.api.contract.openApi, {});
  const checking = (round) => () =>
    contract.checkAnswer('GET', `http://casino/v1/rounds/${round.id}`, {
      ...{ status: 200, type: 'application/json' },
      text: JSON.stringify(round),
    });
  for (const round of [open, roll]) expect(checking(round)).not.toThrow();

  expect(checking({ ...roll, draw: { roll: 50 } })).toThrow('draw/roll must be string');
  expect(checking({ ...roll, params: open.params })).toThrow("params must have required property 'target'");
  expect(checking({ ...roll, game: 'limbo' })).toThrow('params must NOT have additional properties');
  expect(checking({ ...roll, secret: 1 })).toThrow('must NOT have additional properties');
  expect(checking({ ...open, state: { ...open.state, mines: [3] } })).toThrow('state must NOT have additional');
  expect(checking({ ...open, actions: [{ step: 1, type: 'reveal', tile: 64 }] })).toThrow('tile must be <= 63');
  expect(checking({ ...open, moves: [{ ...open.moves[0], action: { type: 'hit' } }] })).toThrow('moves/0/action');
});

test('the document takes the bets that the server takes, and refuses those of the wrong shape', async () => {
  const player = await system.api.player();
  const stake = { amount: '1', currency: 'USD' };
  for (const [bet, isTaken] of [
    [DICE, true],
    [mines({ mines: 3, moves: [{ type: 'reveal', tile: 0 }] }), true],
    [{ game: 'roulette', ...stake, params: { bets: [{ on: [1, 2], amount: '1' }] } }, true],
    [{ game: 'diamonds', ...stake }, true],
    [{ game: 'lanterns', ...stake }, true],
    [{ ...DICE, params: undefined }, false],
    [{ ...DICE, params: { target: 50, condition: 'above' } }, false],
    [{ ...DICE, odds: 2 }, false],
    [mines({ mines: 64 }), false],
    [mines({ mines: 3, moves: [{ type: 'cashout' }] }), false],
  ]) {
    const verdicts = [system.api.contract.takes('/v1/rounds', bet), (await player.bet(bet)).status === 201];
    expect([bet, ...verdicts]).toEqual([bet, isTaken, isTaken]);
  }
});

test("the Idempotency-Key's stated limits are the server's", async () => {
  const schemas = operations().flatMap(({ parameters = [] }) =>
    parameters.filter(({ name }) => name === 'Idempotency-Key').map(({ schema }) => schema),
  );
  const [{ pattern, maxLength }] = schemas;
  expect(schemas).toEqual(schemas.map(() => ({ type: 'string', minLength: 1, maxLength, pattern })));
  const player = await system.api.player();
  for (const [key, isTaken] of [
    ['a'.repeat(255), true],
    ['a'.repeat(256), false],
    [`"${'b'.repeat(255)}"`, true],
    [`"${'b'.repeat(256)}"`, false],
    [JSON.stringify('\\'.repeat(255)), true],
    ['caña', false],
  ]) {
    const fits = new RegExp(pattern, 'u').test(key) && key.length <= maxLength;
    expect([key, fits, (await player.deposit('1', 'USD', key)).status === 201]).toEqual([key, isTaken, isTaken]);
  }
});

test("a staff route lists ?brand=, but for one of the whole deployment, and a player's route does not", () => {
  const routes = operations()
    .filter(({ parameters = [] }) => parameters.some((given) => given.name === 'brand' && given.in === 'query'))
    .map(({ route }) => route);
  expect(routes).toEqual(expect.arrayContaining(['GET /v1/ledger', 'GET /v1/rounds', 'POST /v1/sessions']));
  for (const route of ['GET /v1/audit/export', 'POST /v1/rounds']) expect(routes).not.toContain(route);
});
