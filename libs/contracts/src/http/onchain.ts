import { CURRENCY_CODE_PATTERN } from '@croupier/money';
import { z } from 'zod';
import { page } from './responses.js';

/** A contract that the operator offers. The server takes no part in its games. */
export const OnchainDeployment = z.object({
  game: z.literal('mines'),
  chainId: z.int().min(1),
  contract: z.string().regex(/^0x[0-9a-fA-F]{40}$/),
  /** The name of the chain's own coin. */
  currency: z.string().regex(CURRENCY_CODE_PATTERN),
});
export type OnchainDeployment = z.infer<typeof OnchainDeployment>;

export const OnchainDeploymentPage = page(OnchainDeployment);
