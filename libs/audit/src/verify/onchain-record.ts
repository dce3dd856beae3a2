/** A game of Mines on chain, as it is saved for checking. */
import { HouseEdge } from '@croupier/contracts';
import type { Bytes32 } from '@croupier/fairness';
import { z } from 'zod';

/** Both lists are in the order of the contract's enums. */
export const ONCHAIN_STATUSES = ['waiting-for-vrf', 'active', 'cashed-out', 'busted', 'refunded'] as const;
export const ONCHAIN_ENDINGS = ['player', 'top', 'mine', 'house-late', 'no-word', 'idle'] as const;

const UINT256_RULE = 'must be a whole number under 2^256, in quotes, as decimal digits or 0x and hex digits';
const BYTES32_RULE = 'must be 64 hex characters, with or without 0x';

/** Never a JSON number, which would have lost a word's low digits before we saw it. */
const Uint256 = z
  .string(UINT256_RULE)
  .trim()
  .refine((text) => /^(\d{1,78}|0x[\da-f]{1,64})$/i.test(text) && BigInt(text) < 2n ** 256n, UINT256_RULE);

const Hash = z
  .string(BYTES32_RULE)
  .trim()
  .regex(/^(0x)?[\da-f]{64}$/i, BYTES32_RULE)
  .transform((text): Bytes32 => `0x${text.slice(-64).toLowerCase()}`);

const Address = z
  .string()
  .trim()
  .regex(/^0x[\da-f]{40}$/i, 'must be an address: 0x and 40 hex characters');

const Size = z.int().min(3).max(8);
const Cell = z.int().min(0);
const Mines = z.int().min(1);

const leavesSafeCell = z.refine<{ size: number; mines: number }>(({ size, mines }) => mines < size ** 2, {
  path: ['mines'],
  error: 'must leave at least one safe cell',
});

/** What a block explorer shows of a game is enough for its board. */
export const OnchainBoard = z
  .strictObject({
    size: Size.default(5),
    mines: Mines,
    gameId: Uint256,
    word: Uint256,
    secret: Hash,
    commitment: Hash.optional(),
  })
  .check(leavesSafeCell);

export type OnchainBoard = z.output<typeof OnchainBoard>;

export const OnchainRecord = z
  .object({
    chainId: z.int().min(1),
    contract: Address,
    gameId: Uint256,
    player: Address,
    size: Size,
    houseEdge: HouseEdge,
    winCapBps: z
      .int()
      .min(20_000)
      .lt(2 ** 32),
    mines: Mines,
    stake: Uint256,
    status: z.enum(ONCHAIN_STATUSES),
    ending: z.enum(ONCHAIN_ENDINGS).nullable(),
    opened: z.array(Cell).max(63),
    exploded: Cell.nullable(),
    payout: Uint256,
    commitment: Hash,
    word: Uint256.nullable(),
    secret: Hash.nullable(),
  })
  .check(leavesSafeCell)
  .refine(
    ({ size, opened, exploded }) => {
      const picks = exploded === null ? opened : [...opened, exploded];
      return new Set(picks).size === picks.length && picks.every((cell) => cell < size ** 2);
    },
    { path: ['opened'], error: 'with the exploded cell, must be different cells of the board' },
  );

export type OnchainRecord = z.output<typeof OnchainRecord>;
