import { minesTable, ONE_BPS } from '@croupier/games';
import { confirmed, MINES_ABI, type Signer, type Terms, type Vrf } from '@croupier/onchain';
import {
  type Abi,
  type Address,
  concat,
  encodeDeployData,
  formatUnits,
  getAddress,
  getContractError,
  type BaseError,
  type Hex,
  parseEther,
  toHex,
} from 'viem';
import { estimateGas, sendTransaction } from 'viem/actions';
import { compile, MINES_SOURCE } from './compile.js';

export const HOUR_SECONDS = 3_600;

export const DEFAULT_TERMS: Terms = {
  size: 5,
  houseEdgePpm: 10_000,
  winCapBps: 1_000 * ONE_BPS,
  minStake: parseEther('0.001'),
  maxStake: parseEther('1'),
  wordSeconds: HOUR_SECONDS,
  answerSeconds: 6 * HOUR_SECONDS,
};

export const DEFAULT_VRF = { confirmations: 3, callbackGas: 100_000, nativePayment: false };

/** As `Paytable.sol` takes it. */
export function packedTable({ size, houseEdgePpm, winCapBps }: Terms): Hex {
  const rows = minesTable({ size, winCapBps, houseEdge: formatUnits(BigInt(houseEdgePpm), 6) });
  return concat(rows.flat().map((bps) => toHex(bps, { size: 4 })));
}

export interface Deployed {
  readonly address: Address;
  readonly gasUsed: bigint;
}

export function deployMines(owner: Signer, terms: Terms, vrf: Vrf, house: Address): Promise<Deployed> {
  const { bytecode } = compile(MINES_SOURCE);
  return deployContract(owner, { abi: MINES_ABI, bytecode }, [terms, packedTable(terms), vrf, house]);
}

export async function deployContract(
  owner: Signer,
  { abi, bytecode }: { abi: Abi; bytecode: Hex },
  args: readonly unknown[] = [],
): Promise<Deployed> {
  const data = encodeDeployData({ abi, bytecode, args });
  // viem decodes the named errors of a function, but not those of a constructor.
  const gas = await estimateGas(owner, { data }).catch((error: BaseError) => {
    throw getContractError(error, { abi, args: [], functionName: 'constructor' }) as Error;
  });
  const { contractAddress, gasUsed } = await confirmed(owner, await sendTransaction(owner, { data, gas }));
  if (!contractAddress) throw new Error('the transaction made no contract');
  return { address: getAddress(contractAddress), gasUsed };
}
