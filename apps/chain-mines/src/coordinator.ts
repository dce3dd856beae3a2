import { type Signer, transact, type Vrf } from '@croupier/onchain';
import { type Address, type Client, parseAbi } from 'viem';
import { readContract } from 'viem/actions';

/** The part of `IVRFSubscriptionV2Plus` that a deployment needs. */
const SUBSCRIPTIONS_ABI = parseAbi([
  'function addConsumer(uint256 subId, address consumer)',
  'function getSubscription(uint256 subId) view returns (uint96, uint96, uint64, address owner, address[])',
  'error InvalidSubscription()',
]);

export async function subscriptionOwner(client: Client, { coordinator, subscription }: Vrf): Promise<Address> {
  const call = { address: coordinator, abi: SUBSCRIPTIONS_ABI, functionName: 'getSubscription' } as const;
  const [, , , owner] = await readContract(client, { ...call, args: [subscription] });
  return owner;
}

export async function addConsumer(owner: Signer, { coordinator, subscription }: Vrf, consumer: Address): Promise<void> {
  const call = { address: coordinator, abi: SUBSCRIPTIONS_ABI, functionName: 'addConsumer' };
  await transact(owner, { ...call, args: [subscription, consumer] });
}
