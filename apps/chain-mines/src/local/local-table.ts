import { MinesReader } from '@croupier/onchain';
import { randomBytes } from 'node:crypto';
import { DEFAULT_HOUSE, House } from '../house/house.js';
import type { LocalChain } from './local-chain.js';
import { runNetwork } from './network.js';

const REST_MS = 100;

export interface LocalTable {
  readonly contract: MinesReader;
  stop(): Promise<void>;
}

/** A deployment that is ready to play, with its house and its network at work in this process. */
export async function openLocalTable(chain: LocalChain, dataDir: string): Promise<LocalTable> {
  const signer = await chain.account();
  const { address } = await chain.deploy(signer.account.address);
  const sealingKeys = [randomBytes(32).toString('hex')] as const;
  const house = await House.open(signer, { ...DEFAULT_HOUSE, contract: address, dataDir, sealingKeys });
  await house.step();
  const stops = [house.run(REST_MS), runNetwork(chain, address, REST_MS)];
  return {
    contract: new MinesReader(chain.node.client, address),
    stop: async () => void (await Promise.all(stops.map((stop) => stop()))),
  };
}
