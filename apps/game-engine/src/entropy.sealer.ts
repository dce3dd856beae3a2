import { Sealer, Settings, UsageError } from '@croupier/platform';
import { Database } from '@croupier/storage';
import { Injectable, type OnModuleInit } from '@nestjs/common';

/** Opens the bytes that seed-service has sealed for the engine. With the wrong key, no open round could go on. */
@Injectable()
export class EntropySealer extends Sealer implements OnModuleInit {
  constructor(
    settings: Settings,
    private readonly database: Database,
  ) {
    super(settings.get('CROUPIER_ENTROPY_KEY'));
  }

  async onModuleInit(): Promise<void> {
    const [open] = await this.database.query<{ sealed: string }>(
      'SELECT sealed_bytes AS sealed FROM engine.open_rounds LIMIT 1',
    );
    if (open && !this.hasKeyOf(open.sealed)) {
      throw new UsageError('CROUPIER_ENTROPY_KEY is not the key that the open rounds were sealed with');
    }
  }
}
