import { randomBytes } from 'node:crypto';
import { untilAnswered } from '../support/api.js';
import { croupier } from '../support/cli.js';
import { useSystem } from '../support/system.js';
import { eventually, sleep, times } from '../support/wait.js';

const system = useSystem();

const operator = (path, body = undefined) => system.api.call(`/v1/${path}`, { body });

test('every key can be rotated and then dropped, with old data still readable and revoked tokens still dead', async () => {
  const [player, banned] = [await system.api.player(), await system.api.player()];
  const open = await player.survivedOnce();
  await operator(`players/${banned.id}/revocations`, {});
  expect((await banned.get('balances')).body.code).toBe('token_revoked');
  expect((await (await system.api.player('', banned.id)).get('balances')).status).toBe(200);
  const textOf = async (path) => (await untilAnswered(() => operator(path))).text;
  const before = {
    key: await textOf('audit/key'),
    checkpoint: system.scratch.write(await textOf('audit/checkpoint')),
  };

  const old = Object.entries(system.keys).filter(([name]) => name.startsWith('CROUPIER_'));
  const fresh = Object.fromEntries(old.map(([name]) => [name, randomBytes(32).toString('hex')]));
  await system.restartWith(Object.fromEntries(old.map(([name, key]) => [name, `${fresh[name]} ${key}`])));
  expect((await untilAnswered(() => banned.get('balances'))).body.code).toBe('token_revoked');
  expect((await player.finish(open)).status).toBe('settled');
  await eventually(() => expect(system.logs).toContain('every live seed is now sealed under the first key'));
  await eventually(async () => expect(await textOf('audit/key')).not.toBe(before.key));

  await system.restartWith({ ...fresh, CROUPIER_RATE_LIMIT: '20' });
  expect([(await operator('settlements')).status, (await player.get('balances')).status]).toEqual([401, 401]);
  system.api.operatorKey = fresh.CROUPIER_OPERATOR_KEY;
  expect((await (await system.api.player('', player.id)).rotate()).body.revealed.serverSeedHash).toBe(
    open.serverSeedHash,
  );

  const { file } = await system.export(fresh);
  const keys = ['--key', before.key, '--key', await textOf('audit/key')];
  expect((await croupier(['replay', file, ...keys, '--checkpoint', before.checkpoint])).stdout).toContain(
    'OK: no findings',
  );
});

test('a player is held to the rate limit, and others are not held with it', async () => {
  const [player, other] = [await system.api.player(), await system.api.player()];
  const headers = { authorization: `Bearer ${player.token}` };
  const limited = await eventually(async () => {
    const answers = await times(60, () => system.api.fetch(`${system.api.urls[0]}/v1/balances`, { headers }));
    await Promise.all(answers.map((answer) => answer.arrayBuffer()));
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200, 429]));
    return answers.find(({ status }) => status === 429);
  });
  expect([limited.headers.get('retry-after'), (await other.bet()).status]).toEqual(['1', 201]);
  await sleep(1_000);
  expect((await player.bet()).status).toBe(201);
});
