import type { Signer } from '@croupier/onchain';
import { type Chain, type Client, createClient, defineChain, type Hex, http, type Transport } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { getChainId } from 'viem/actions';

export interface Node {
  readonly client: Client<Transport, Chain>;
  signer(privateKey: Hex): Signer;
}

/** Nothing is cached: after a reorganisation, yesterday's answer about a block is another block's. */
export async function connect(url: string, pollingInterval = 1_000): Promise<Node> {
  const transport = http(url);
  const id = await getChainId(createClient({ transport }));
  const chain = defineChain({
    id,
    name: `chain ${id}`,
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: { default: { http: [url] } },
  });
  // A contract must not be able to make us fetch a URL of its choosing (EIP-3668).
  const options = { chain, transport, pollingInterval, cacheTime: 0, ccipRead: false } as const;
  return {
    client: createClient(options),
    signer: (privateKey) => createClient({ ...options, account: privateKeyToAccount(privateKey) }),
  };
}
