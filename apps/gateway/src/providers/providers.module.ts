import { Module } from '@nestjs/common';
import { RateLimit } from '../auth/rate-limit.service.js';
import { FreeRoundsModule } from '../free-rounds/free-rounds.module.js';
import { HttpModule } from '../http/http.module.js';
import { LaunchesModule } from '../launches/launches.module.js';
import { Hub88FreeBets } from './hub88-free-bets.service.js';
import { Hub88Api } from './hub88.api.js';
import { Offers } from './offers.service.js';
import { ProviderRoutes } from './provider-routes.service.js';
import { SoftswissFreeSpins } from './softswiss-free-spins.service.js';
import { SoftswissApi } from './softswiss.api.js';

/** It has a `RateLimit` of its own, so that these calls take nothing from an address's allowance for the open routes. */
@Module({
  imports: [FreeRoundsModule, HttpModule, LaunchesModule],
  providers: [RateLimit, Offers, SoftswissFreeSpins, SoftswissApi, Hub88FreeBets, Hub88Api, ProviderRoutes],
})
export class ProvidersModule {}
