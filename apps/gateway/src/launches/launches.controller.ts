import {
  DEFAULT_BRAND,
  DemoLaunchRequest,
  Id,
  Launch,
  LaunchedSession,
  LaunchRequest,
  RedemptionRequest,
} from '@croupier/contracts';
import { Body, Controller, Param, Post, Req } from '@nestjs/common';
import { Allow, type Caller, CurrentCaller } from '../auth/caller.js';
import { MayBePending, Returns } from '../http/openapi.js';
import type { Site } from '../http/public-url.service.js';
import { LaunchesService } from './launches.service.js';

@Controller('v1')
export class LaunchesController {
  constructor(private readonly launches: LaunchesService) {}

  @Post('launches')
  @Allow('operator')
  @Returns(201, Launch, 'A URL that opens one game for a player, once')
  real(
    @CurrentCaller() { brand = DEFAULT_BRAND }: Caller,
    @Body({ schema: LaunchRequest }) request: LaunchRequest,
    @Req() site: Site,
  ): Promise<Launch> {
    return this.launches.real(brand, request, site);
  }

  @Post('launches/demo')
  @Allow('operator')
  @Returns(201, Launch, 'A URL that opens one game for a guest with play money, once')
  demo(
    @CurrentCaller() { brand = DEFAULT_BRAND }: Caller,
    @Body({ schema: DemoLaunchRequest }) request: DemoLaunchRequest,
    @Req() site: Site,
  ): Promise<Launch> {
    return this.launches.demo(brand, request, site);
  }

  @Post('rounds/:id/links')
  @Allow('operator', 'support')
  @Returns(201, Launch, 'A URL that shows one round, once')
  round(@CurrentCaller() caller: Caller, @Param('id', { schema: Id }) id: string, @Req() site: Site): Promise<Launch> {
    return this.launches.round(caller, id, site);
  }

  @Post('launches/redemptions')
  @Allow('anyone')
  @Returns(201, LaunchedSession, "Trade the code in a launch's URL for a token")
  @MayBePending()
  redeem(@Body({ schema: RedemptionRequest }) { code }: RedemptionRequest): Promise<LaunchedSession> {
    return this.launches.redeem(code);
  }
}
