import {
  ActiveSeeds,
  Hash,
  Retirement,
  RetirementRequest,
  Rotation,
  RotationRequest,
  SeedPair,
} from '@croupier/contracts';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import {
  Allow,
  type Caller,
  CurrentCaller,
  CurrentPlayer,
  OpenToRoundLink,
  type PlayerCaller,
  WholeDeployment,
} from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { SeedsService } from './seeds.service.js';

@Controller('v1/seeds')
export class SeedsController {
  constructor(
    private readonly seeds: SeedsService,
    private readonly backEnd: BackEnd,
  ) {}

  @Get()
  @Allow('player')
  @Returns(200, ActiveSeeds, 'Your active seed pair, and the commitment to your next server seed')
  active(@CurrentPlayer() { playerId, shard }: PlayerCaller): Promise<ActiveSeeds> {
    return this.backEnd.of(shard).activeSeeds(playerId);
  }

  @Post('rotations')
  @Allow('player')
  @Returns(201, Rotation, 'Reveal the active server seed, and pair the next one with your client seed')
  @MayBePending()
  rotate(
    @CurrentPlayer() player: PlayerCaller,
    @Body({ schema: RotationRequest }) request: RotationRequest,
  ): Promise<Rotation> {
    return this.seeds.rotate(player, request);
  }

  @Post('retirements')
  @Allow('operator')
  @WholeDeployment()
  @Returns(201, Retirement, "Close a period: reveal every seed that was in use before it, onto its player's next")
  @MayBePending()
  retire(@Body({ schema: RetirementRequest }) request: RetirementRequest): Promise<Retirement> {
    return this.seeds.retire(request);
  }

  @Get('retirements')
  @Allow('operator', 'auditor')
  @WholeDeployment()
  @Returns(200, Retirement, 'How many pairs are still to be retired')
  retirement(): Promise<Retirement> {
    return this.seeds.retirement();
  }

  @Get(':hash')
  @Allow('player', 'operator', 'support')
  @OpenToRoundLink()
  @Returns(200, SeedPair, 'A seed pair by its commitment, with the server seed once that is revealed')
  pair(@CurrentCaller() caller: Caller, @Param('hash', { schema: Hash }) hash: string): Promise<SeedPair> {
    return this.seeds.pair(caller, hash);
  }
}
