/** Readers of the command line's values. */
import { HouseEdge } from '@croupier/contracts';
import { parseAmount } from '@croupier/money';
import { InvalidArgumentError } from 'commander';
import { type Address, getAddress, type Hex, isAddress, isHash, maxUint256, parseUnits, zeroAddress } from 'viem';

const refuse = (rule: string): never => {
  throw new InvalidArgumentError(`It must be ${rule}.`);
};

export function bigNumber(least: bigint, most = maxUint256) {
  return (text: string): bigint =>
    /^\d{1,78}$/.test(text) && BigInt(text) >= least && BigInt(text) <= most
      ? BigInt(text)
      : refuse(`a whole number from ${least} to ${most === maxUint256 ? '2^256 - 1' : most}`);
}

export function wholeNumber(least: number, most: number) {
  return (text: string): number => Number(bigNumber(BigInt(least), BigInt(most))(text));
}

export function address(text: string): Address {
  return isAddress(text) && text !== zeroAddress
    ? getAddress(text)
    : refuse('an address other than zero: 0x and 40 hex characters, in lower case or with a correct checksum');
}

export function hash(text: string): Hex {
  return isHash(text) ? text : refuse('0x and 64 hex characters');
}

/** In wei. Ten billion coins is the round figure under the contract's 96 bits. */
export function coins(text: string): bigint {
  const wei = parseAmount(text, 18) ?? 0n;
  return wei > 0n && wei <= 10n ** 28n
    ? wei
    : refuse("an amount of the chain's coin over 0 and up to 10000000000, with at most 18 decimals");
}

/** In parts per million. */
export function houseEdge(text: string): number {
  return HouseEdge.safeParse(text).success ? Number(parseUnits(text, 6)) : refuse('a decimal from 0.001 to 0.25');
}
