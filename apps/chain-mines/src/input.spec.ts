import { privateKey, rpcUrl, sealingKeys } from './environment.js';
import { address, coins, houseEdge } from './flags.js';

test('amounts and edges are read exactly', () => {
  expect([coins('0.000000000000000001'), coins('12.5'), houseEdge('0.012345')]).toEqual([
    1n,
    125n * 10n ** 17n,
    12_345,
  ]);
});

test.each([
  ...['0', '-1', '1e3', '1,5', '0.0000000000000000001', '10000000001'].map((text) => [text, coins, 'an amount']),
  ['1%', houseEdge, 'from 0.001 to 0.25'],
  [`0x${'0'.repeat(40)}`, address, 'other than zero'],
  ['0x5017db0ed75ad9F3e1c5bfCa740a5aC538301bdc', address, 'a correct checksum'],
])('the flag value %s is refused', (text, read, rule) => {
  expect(() => read(text)).toThrow(rule);
});

test.each([
  ['CHAIN_OWNER_KEY', 'a'.repeat(63), () => privateKey('CHAIN_OWNER_KEY')],
  ['CHAIN_HOUSE_KEY', 'f'.repeat(64), () => privateKey('CHAIN_HOUSE_KEY')],
  ['CHAIN_SECRETS_KEY', 'correct horse', sealingKeys],
  ['CHAIN_RPC_URL', 'wss://node.example/api-key', rpcUrl],
])('a bad %s is named, and not quoted', (name, value, read) => {
  jest.replaceProperty(process, 'env', { [name]: value });
  expect(read).toThrow(`${name}: must be`);
  expect(read).not.toThrow(value);
});

afterEach(() => jest.restoreAllMocks());
