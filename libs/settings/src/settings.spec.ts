import { readFileSync } from 'node:fs';
import { SETTING_NAMES, Settings, unknownSettings, withFileSettings } from './settings.js';

const usd = (changes) =>
  JSON.stringify({ USD: { decimals: 2, minStake: '1', maxStake: '10', maxPayout: '100', ...changes } });

test('the defaults', () => {
  const settings = new Settings({ CROUPIER_IDLE_SECONDS: '' });
  const currencies = [...settings.get('CROUPIER_CURRENCIES').values()];
  expect(settings.get('CROUPIER_IDLE_SECONDS')).toBe(24 * 60 * 60);
  expect(currencies.map(({ code, decimals }) => `${code} ${decimals}`)).toEqual(['USD 6', 'EUR 6', 'BTC 8', 'ETH 18']);
  expect(currencies[0]).toMatchObject({ minStake: 10_000n, maxStake: 10n ** 10n, maxPayout: 10n ** 12n });
  expect(() => settings.get('CROUPIER_SEED_KEY')).toThrow('CROUPIER_SEED_KEY must be set');
});

test.each([
  ['CROUPIER_IDLE_SECONDS', '0', ': must be a whole number from 1'],
  ['CROUPIER_IDLE_SECONDS', '1e3', ': must be a whole number'],
  ['CROUPIER_IDLE_SECONDS', '9'.repeat(400), ': must be a whole number'],
  ['CROUPIER_SEED_KEY', 'hunter2', ': must be 64 hex'],
  ['CROUPIER_OPERATOR_KEY', 'hunter2', ': must be 16 to 256'],
  ['DATABASE_URL', 'mysql://ann:hunter2@db', ': must be a postgres:// URL'],
  ['DATABASE_URL', 'postgres://ann:hunter2#@db', ': must be a postgres:// URL'],
  ['CROUPIER_WALLET_DATABASE_URL', 'mysql://ann:hunter2@db', ': must be a postgres:// URL'],
  ['CROUPIER_SHARD_2_DATABASE_URL', 'mysql://ann:hunter2@db', ': must be a postgres:// URL'],
  ['CROUPIER_SHARD', '257', ': must be a whole number from 1 to 256'],
  ['CROUPIER_DATABASE_CA', '/etc/ca.pem', ': must be certificates in PEM'],
  ['CROUPIER_KAFKA_SASL', 'hunter2', ': Invalid option'],
  ['CROUPIER_CORS_ORIGINS', '*', ': must be origins'],
  ['CROUPIER_CORS_ORIGINS', 'https://casino.example/', ': must be origins'],
  ['KAFKA_BROKERS', 'kafka', ': must be host:port'],
  ['KAFKA_BROKERS', 'kafka:99999', ': must be host:port'],
  ['CROUPIER_HOUSE_EDGE', '0', ': must be a decimal from 0.001'],
  ['CROUPIER_HOUSE_EDGE', 'dice=0.02,0.03', ': must be a decimal from 0.001'],
  ['CROUPIER_ONCHAIN_MINES', '137:0x1234', ': must be chainId:address'],
  ['CROUPIER_SCHEME', 'fair', ': Invalid option'],
  ['CROUPIER_CURRENCIES', 'USD', ': must be JSON'],
  ['CROUPIER_CURRENCIES', '{}', ': must name 1 to'],
  ['CROUPIER_CURRENCIES', usd({ decimals: 19 }), '.USD.decimals'],
  ['CROUPIER_CURRENCIES', usd({ minStake: '0.001' }), '.USD.minStake'],
  ['CROUPIER_CURRENCIES', usd({ maxPayout: '9' }), '.USD: maxStake must not be over maxPayout'],
])('%s=%.40s is refused by name, and not quoted', (name, value, fault) => {
  expect(() => new Settings({ [name]: value })).toThrow(name + fault);
  expect(() => new Settings({ [name]: value })).not.toThrow('hunter2');
});

test('a mistyped name is noticed', () => {
  expect(unknownSettings({ CROUPIER_IDEL_SECONDS: '1', CROUPIER_IDLE_SECONDS: '1', HOME: '/' })).toEqual([
    'CROUPIER_IDEL_SECONDS',
  ]);
});

test('a setting can come from a file, unless it is set itself', () => {
  const fromFile = { CROUPIER_SEED_KEY_FILE: 'LICENSE' };
  expect(withFileSettings(fromFile)).toEqual({ CROUPIER_SEED_KEY: readFileSync('LICENSE', 'utf8').trim() });
  expect(withFileSettings({ ...fromFile, CROUPIER_SEED_KEY: 'set' })).toEqual({ CROUPIER_SEED_KEY: 'set' });
  expect(() => withFileSettings({ DATABASE_URL_FILE: 'absent' })).toThrow('DATABASE_URL_FILE: ENOENT');
});

test("each shard's settings have that shard's databases, and no other's", () => {
  const [first, second, log] = ['first', 'second', 'log'].map((name) => `postgres://db/${name}`);
  const environment = {
    DATABASE_URL: first,
    CROUPIER_WALLET_DATABASE_URL: first,
    CROUPIER_SHARD_2_DATABASE_URL: second,
    CROUPIER_SHARD_2_AUDITOR_DATABASE_URL: log,
  };
  const other = new Settings(environment).ofShard(2);
  expect([other.shards, unknownSettings(environment)]).toEqual([[1, 2], []]);
  expect([other.get('CROUPIER_SHARD'), other.get('DATABASE_URL'), other.get('CROUPIER_AUDITOR_DATABASE_URL')]).toEqual([
    2,
    second,
    log,
  ]);
  expect(other.has('CROUPIER_WALLET_DATABASE_URL')).toBe(false);
  expect(other.ofShard(1).get('CROUPIER_WALLET_DATABASE_URL')).toBe(first);
  expect(() => other.ofShard(3)).toThrow('CROUPIER_SHARD_3_DATABASE_URL must be set');
  expect(() => new Settings({ ...environment, CROUPIER_SHARD: '2' })).toThrow(
    'CROUPIER_SHARD_2_DATABASE_URL and DATABASE_URL differ',
  );
  expect(withFileSettings({ CROUPIER_SHARD_2_DATABASE_URL_FILE: 'LICENSE' })).toHaveProperty(
    'CROUPIER_SHARD_2_DATABASE_URL',
  );
});

test('the manual lists every setting', () => {
  const manual = readFileSync('docs/operators/settings.md', 'utf8');
  expect(SETTING_NAMES.filter((name) => !manual.includes(`| \`${name}\``))).toEqual([]);
});
