import { UsageError } from '@croupier/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { SeedsRepository } from './seeds.repository.js';
import { Vault } from './vault.js';

/** With the wrong key, every bet would have its stake taken and then wait for a nonce. Better not to start. */
@Injectable()
export class SeedKeyCheck implements OnModuleInit {
  constructor(
    private readonly repository: SeedsRepository,
    private readonly vault: Vault,
  ) {}

  async onModuleInit(): Promise<void> {
    const sealedSeed = await this.repository.anySealedSeed();
    if (sealedSeed !== undefined && !this.vault.canOpen(sealedSeed)) {
      throw new UsageError(
        'CROUPIER_SEED_KEY is not the key that the stored seeds were sealed with. If keys.json was lost, restore it',
      );
    }
  }
}
