/** The board of a game of Mines on chain, as `apps/chain-mines/contracts/Board.sol` lays it. */
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';

/** 32 bytes as "0x" and 64 hex digits. */
export type Bytes32 = `0x${string}`;

/** The keccak256 of 32-byte words, which is Solidity's `keccak256(abi.encode(…))`. */
function keccak(...words: (Bytes32 | bigint)[]): Bytes32 {
  const digits = words.map((word) => BigInt(word).toString(16).padStart(64, '0')).join('');
  if (digits.length !== 64 * words.length) throw new RangeError('a value is longer than 32 bytes');
  return `0x${bytesToHex(keccak_256(hexToBytes(digits)))}`;
}

export function onchainCommitment(secret: Bytes32): Bytes32 {
  return keccak(secret);
}

export function onchainSeed(secret: Bytes32, word: bigint, gameId: bigint): Bytes32 {
  return keccak(secret, word, gameId);
}

/** The cells with a mine, in the order in which they are drawn. */
export function onchainMines(seed: Bytes32, cells: number, count: number): number[] {
  if (count >= cells) throw new RangeError('the mines must leave a safe cell');
  const mines = new Set<number>();
  for (let i = 0n; mines.size < count; i++) mines.add(Number(BigInt(keccak(seed, i)) % BigInt(cells)));
  return [...mines];
}
