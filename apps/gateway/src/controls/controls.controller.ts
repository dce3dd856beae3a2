import {
  ChangePage,
  ChangeRecord,
  CONTROLS,
  FeedQuery,
  GameId,
  GameLimitsRequest,
  HOUSE,
  type HouseControl,
  HouseControlPage,
  PaceRequest,
  type Page,
  SuspensionRequest,
} from '@croupier/contracts';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Allow, type Caller, CurrentCaller, STAFF } from '../auth/caller.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { Services, Traced } from '../services.js';
import { ControlsService } from './controls.service.js';

/** The house's switches and limits. */
@Controller('v1')
export class ControlsController {
  constructor(private readonly controls: ControlsService) {}

  @Get('controls')
  @Allow(...STAFF)
  @Returns(200, HouseControlPage, "The house's switches and limits that have been set")
  async list(@Traced() services: Services): Promise<Page<HouseControl>> {
    return { items: await services.query('wallet', 'controls', {}), next: null };
  }

  @Get('controls/changes')
  @Allow(...STAFF)
  @Returns(200, ChangePage, 'Every change of a limit or switch, oldest first, as a feed to follow')
  changes(@Traced() services: Services, @Query({ schema: FeedQuery }) query: FeedQuery): Promise<Page<ChangeRecord>> {
    return services.query('wallet', 'changes', query);
  }

  @Post('suspensions')
  @Allow('operator')
  @Returns(201, ChangeRecord, 'Stop or allow new bets by a player, on a game, or at all. Open rounds can finish')
  @MayBePending()
  suspend(
    @Traced() services: Services,
    @CurrentCaller() caller: Caller,
    @RequestKey() key: string,
    @Body({ schema: SuspensionRequest }) request: SuspensionRequest,
  ): Promise<ChangeRecord> {
    return this.controls.suspend({ services, caller, key }, request);
  }

  @Post('games/:id/limits')
  @Allow('operator')
  @Returns(201, ChangeRecord, "Narrow a currency's limits for one game. What is left out goes back to the currency's")
  @MayBePending()
  limitGame(
    @Traced() services: Services,
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: GameId }) game: string,
    @RequestKey() key: string,
    @Body({ schema: GameLimitsRequest }) request: GameLimitsRequest,
  ): Promise<ChangeRecord> {
    return this.controls.limitGame({ services, caller, key }, game, request);
  }

  @Post('pace')
  @Allow('operator')
  @Returns(201, ChangeRecord, "Set the least time between the starts of a player's rounds")
  @MayBePending()
  pace(
    @Traced() services: Services,
    @CurrentCaller() caller: Caller,
    @RequestKey() key: string,
    @Body({ schema: PaceRequest }) { minRoundMs, ...attribution }: PaceRequest,
  ): Promise<ChangeRecord> {
    return this.controls.change({ services, caller, key }, HOUSE, CONTROLS.minRoundMs, minRoundMs, attribution);
  }
}
