import {
  ChangeRecord,
  CONTROLS,
  GameId,
  GameLimitsRequest,
  type HouseControl,
  HouseControlPage,
  PaceRequest,
  type Page,
  SuspensionRequest,
} from '@croupier/contracts';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { Allow, type Caller, CurrentCaller, STAFF } from '../auth/caller.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { ControlsService } from './controls.service.js';

/** The house's switches and limits. */
@Controller('v1')
export class ControlsController {
  constructor(private readonly controls: ControlsService) {}

  @Get('controls')
  @Allow(...STAFF)
  @Returns(200, HouseControlPage, "The house's switches and limits that have been set")
  list(@CurrentCaller() caller: Caller): Promise<Page<HouseControl>> {
    return this.controls.list(caller);
  }

  @Post('suspensions')
  @Allow('operator')
  @Returns(201, ChangeRecord, 'Stop or allow new bets by a player, on a game, or at all. Open rounds can finish')
  @MayBePending()
  suspend(
    @CurrentCaller() caller: Caller,
    @RequestKey() key: string,
    @Body({ schema: SuspensionRequest }) request: SuspensionRequest,
  ): Promise<ChangeRecord> {
    return this.controls.suspend({ caller, key }, request);
  }

  @Post('games/:id/limits')
  @Allow('operator')
  @Returns(201, ChangeRecord, "Narrow a currency's limits for one game. What is left out goes back to the currency's")
  @MayBePending()
  limitGame(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: GameId }) game: string,
    @RequestKey() key: string,
    @Body({ schema: GameLimitsRequest }) request: GameLimitsRequest,
  ): Promise<ChangeRecord> {
    return this.controls.limitGame({ caller, key }, game, request);
  }

  @Post('pace')
  @Allow('operator')
  @Returns(201, ChangeRecord, "Set the least time between the starts of a player's rounds")
  @MayBePending()
  pace(
    @CurrentCaller() caller: Caller,
    @RequestKey() key: string,
    @Body({ schema: PaceRequest }) { minRoundMs, ...attribution }: PaceRequest,
  ): Promise<ChangeRecord> {
    return this.controls.changeHouse({ caller, key }, CONTROLS.minRoundMs, minRoundMs, attribution);
  }
}
