import { SeedMessage } from '@croupier/contracts';
import type { Service } from '@croupier/messaging';
import { ChainsRepository } from './chains/chains.repository.js';
import { ChainsService } from './chains/chains.service.js';
import { RetirementRepository } from './retirement.repository.js';
import { RetirementTimer } from './retirement.timer.js';
import { SeedKeyUpkeep } from './seed-key.upkeep.js';
import { SeedsController } from './seeds.controller.js';
import { SeedsRepository } from './seeds.repository.js';
import { seedsProjections } from './seeds.projections.js';
import { seedsSchema } from './seeds.schema.js';
import { Vault } from './vault.js';

export { ChainKeeper, type NewChain } from './chains/chain-keeper.js';
export { type LiveSeeds, SeedsRecovery } from './seeds.recovery.js';

export const seedService: Service = {
  name: 'seed-service',
  schema: seedsSchema,
  projections: seedsProjections,
  messages: SeedMessage,
  keys: ['CROUPIER_SEED_KEY', 'CROUPIER_ENTROPY_KEY'],
  controllers: [SeedsController],
  providers: [
    Vault,
    SeedsRepository,
    SeedKeyUpkeep,
    RetirementRepository,
    RetirementTimer,
    ChainsRepository,
    ChainsService,
  ],
};
