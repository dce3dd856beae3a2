import { confirmed, minesCall, type MinesCall, type Signer, transact } from '@croupier/onchain';
import type { Address } from 'viem';
import { sendTransaction } from 'viem/actions';
import { privateKey } from '../environment.js';
import { reachContract } from './reach.js';

async function ownerOf(contract: Address): Promise<Signer> {
  const key = privateKey('CHAIN_OWNER_KEY');
  return (await reachContract(contract)).node.signer(key);
}

export async function callAsOwner(contract: Address, call: MinesCall): Promise<void> {
  console.log((await transact(await ownerOf(contract), minesCall(contract, call))).transactionHash);
}

export async function fund(contract: Address, value: bigint): Promise<void> {
  const owner = await ownerOf(contract);
  console.log((await confirmed(owner, await sendTransaction(owner, { to: contract, value }))).transactionHash);
}
