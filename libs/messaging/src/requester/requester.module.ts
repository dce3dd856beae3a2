import { Settings } from '@croupier/settings';
import { Module } from '@nestjs/common';
import { Bus, type RequestBus } from '../bus.js';
import { Requester } from './requester.js';

/** Needs `Bus` and `Settings` from a global module. */
@Module({
  providers: [
    {
      provide: Requester,
      inject: [Bus, Settings],
      useFactory: (bus: RequestBus, settings: Settings) =>
        Requester.start(bus, settings.get('CROUPIER_REPLY_TIMEOUT_MS'), settings.get('CROUPIER_SHARD')),
    },
  ],
  exports: [Requester],
})
export class RequesterModule {}
