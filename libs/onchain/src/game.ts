import { ONCHAIN_ENDINGS, ONCHAIN_STATUSES, type OnchainRecord } from '@croupier/audit';
import type { Address, ContractFunctionReturnType, Hex } from 'viem';
import type { MINES_ABI } from './abi.js';

export type Terms = ContractFunctionReturnType<typeof MINES_ABI, 'view', 'terms'>;
export type Vrf = ContractFunctionReturnType<typeof MINES_ABI, 'view', 'vrf'>;
type StoredGame = ContractFunctionReturnType<typeof MINES_ABI, 'view', 'games'>[number];

/** A game as the contract holds it. Amounts are in wei. */
export interface Game {
  readonly id: bigint;
  readonly player: Address;
  readonly stake: bigint;
  readonly mines: number;
  readonly status: OnchainRecord['status'];
  readonly ending: OnchainRecord['ending'];
  /** In ascending order: only the events keep the order of play. */
  readonly opened: number[];
  /** The cell that awaits the house's answer. */
  readonly pending: number | null;
  readonly exploded: number | null;
  /** In seconds of the chain's clock. */
  readonly deadline: bigint;
  readonly payout: bigint;
  readonly commitment: Hex;
  readonly word: bigint | null;
  readonly secret: Hex | null;
}

const MASK_BITS = [...Array(64).keys()];

/** Undefined if there is no such game. The contract's enums have `None` before the names that we list. */
export function toGame(id: bigint, stored: StoredGame): Game | undefined {
  const status = ONCHAIN_STATUSES[stored.status - 1];
  if (!status) return undefined;
  const ending = ONCHAIN_ENDINGS[stored.ending - 1] ?? null;
  const { player, stake, mines, payout, commitment } = stored;
  return {
    ...{ id, player, stake, mines, status, ending, payout, commitment },
    opened: MASK_BITS.filter((cell) => (stored.opened >> BigInt(cell)) & 1n),
    pending: stored.pending ? stored.pick : null,
    exploded: status === 'busted' ? stored.pick : null,
    deadline: BigInt(stored.deadline),
    word: status === 'waiting-for-vrf' || ending === 'no-word' ? null : stored.word,
    secret: stored.revealed ? stored.secret : null,
  };
}
