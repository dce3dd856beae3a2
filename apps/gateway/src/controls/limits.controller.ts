import {
  Attribution,
  ChangeRecord,
  ExclusionRequest,
  LimitRequest,
  OperatorExclusionRequest,
  OperatorLimitRequest,
  PlayerId,
  PlayerLimits,
} from '@croupier/contracts';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { Allow, type Caller, CurrentCaller, CurrentPlayer, keyFor, type PlayerCaller } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { Shards } from '../back-end/shards.service.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { ControlsService } from './controls.service.js';

/** The controls on one player. */
@Controller('v1')
export class LimitsController {
  constructor(
    private readonly controls: ControlsService,
    private readonly backEnd: BackEnd,
    private readonly shards: Shards,
  ) {}

  @Get('limits')
  @Allow('player')
  @Returns(200, PlayerLimits, 'Your limits, what is left under each, and any exclusion')
  own(@CurrentPlayer() { playerId, shard }: PlayerCaller): Promise<PlayerLimits> {
    return this.backEnd.of(shard).query('wallet', 'limits', { playerId });
  }

  @Get('players/:id/limits')
  @Allow('operator', 'support')
  @Returns(200, PlayerLimits, "A player's limits, what is left under each, and any exclusion")
  async ofPlayer(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) id: string,
  ): Promise<PlayerLimits> {
    const playerId = keyFor(caller, id);
    return this.backEnd.of(await this.shards.lookUp(playerId)).query('wallet', 'limits', { playerId });
  }

  @Post('limits')
  @Allow('player')
  @Returns(201, ChangeRecord, 'Set a limit of your own. A tighter one holds at once, and a looser one after 24 hours')
  @MayBePending()
  setOwn(
    @CurrentPlayer() caller: PlayerCaller,
    @RequestKey() key: string,
    @Body({ schema: LimitRequest }) request: LimitRequest,
  ): Promise<ChangeRecord> {
    return this.controls.limit({ caller, key }, caller.playerId, request);
  }

  @Post('players/:id/limits')
  @Allow('operator')
  @Returns(201, ChangeRecord, "Set the operator's limit on a player. The stricter of it and the player's own wins")
  @MayBePending()
  set(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
    @RequestKey() key: string,
    @Body({ schema: OperatorLimitRequest }) request: OperatorLimitRequest,
  ): Promise<ChangeRecord> {
    return this.controls.limit({ caller, key }, keyFor(caller, playerId), request);
  }

  @Post('exclusions')
  @Allow('player')
  @Returns(201, ChangeRecord, 'Exclude yourself from betting and deposits. Nobody can shorten this')
  @MayBePending()
  excludeSelf(
    @CurrentPlayer() caller: PlayerCaller,
    @RequestKey() key: string,
    @Body({ schema: ExclusionRequest }) request: ExclusionRequest,
  ): Promise<ChangeRecord> {
    return this.controls.exclude({ caller, key }, caller.playerId, request);
  }

  @Post('players/:id/exclusions')
  @Allow('operator')
  @Returns(201, ChangeRecord, "Record a player's self-exclusion. Nobody can shorten this")
  @MayBePending()
  exclude(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
    @RequestKey() key: string,
    @Body({ schema: OperatorExclusionRequest }) request: OperatorExclusionRequest,
  ): Promise<ChangeRecord> {
    return this.controls.exclude({ caller, key }, keyFor(caller, playerId), request);
  }

  @Post('players/:id/revocations')
  @Allow('operator')
  @Returns(201, ChangeRecord, 'Revoke every token that the player has been given so far')
  @MayBePending()
  revoke(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
    @RequestKey() key: string,
    @Body({ schema: Attribution }) attribution: Attribution,
  ): Promise<ChangeRecord> {
    return this.controls.revoke({ caller, key }, keyFor(caller, playerId), attribution);
  }
}
