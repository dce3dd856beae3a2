import {
  CancellationRequest,
  FreeRounds,
  FreeRoundsPage,
  FreeRoundsQuery,
  FreeRoundsRequest,
  Id,
  type Page,
  PlayerId,
} from '@croupier/contracts';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Allow, type Caller, CurrentCaller, CurrentPlayer, keyFor, type PlayerCaller } from '../auth/caller.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { FreeRoundsService } from './free-rounds.service.js';

@Controller('v1')
export class FreeRoundsController {
  constructor(private readonly freeRounds: FreeRoundsService) {}

  @Post('players/:id/free-rounds')
  @Allow('operator')
  @Returns(201, FreeRounds, 'Grant a player rounds whose stakes the house funds')
  @MayBePending()
  grant(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
    @RequestKey() key: string,
    @Body({ schema: FreeRoundsRequest }) request: FreeRoundsRequest,
  ): Promise<FreeRounds> {
    return this.freeRounds.grant(caller, playerId, key, request);
  }

  @Get('free-rounds')
  @Allow('player')
  @Returns(200, FreeRoundsPage, 'Your grants of free rounds, newest first')
  own(
    @CurrentPlayer() player: PlayerCaller,
    @Query({ schema: FreeRoundsQuery }) query: FreeRoundsQuery,
  ): Promise<Page<FreeRounds>> {
    return this.freeRounds.list(player, player.playerId, query);
  }

  @Get('players/:id/free-rounds')
  @Allow('operator', 'support')
  @Returns(200, FreeRoundsPage, "A player's grants of free rounds, newest first")
  ofPlayer(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
    @Query({ schema: FreeRoundsQuery }) query: FreeRoundsQuery,
  ): Promise<Page<FreeRounds>> {
    return this.freeRounds.list(caller, keyFor(caller, playerId), query);
  }

  @Post('free-rounds/:id/cancellations')
  @Allow('operator')
  @Returns(200, FreeRounds, 'End a grant. A round that is open is still played out and paid')
  @MayBePending()
  cancel(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: Id }) id: string,
    @Body({ schema: CancellationRequest }) request: CancellationRequest,
  ): Promise<FreeRounds> {
    return this.freeRounds.cancel(caller, id, request);
  }
}
