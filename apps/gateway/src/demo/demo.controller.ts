import { DemoRefillRequest, DemoSession, DemoSessionRequest, TransferReceipt } from '@croupier/contracts';
import { Body, Controller, Post } from '@nestjs/common';
import { Allow, CurrentPlayer, type PlayerCaller } from '../auth/caller.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { DemoService } from './demo.service.js';

/** Money from nowhere, for anyone who asks. The gateway has these routes only under `--demo`. */
@Controller('v1/demo')
export class DemoController {
  constructor(private readonly demo: DemoService) {}

  @Post('sessions')
  @Allow('anyone')
  @Returns(201, DemoSession, 'Make a token for a guest, who gets play money the first time')
  @MayBePending()
  seat(@Body({ schema: DemoSessionRequest }) { secret }: DemoSessionRequest): Promise<DemoSession> {
    return this.demo.seat(secret);
  }

  @Post('refills')
  @Allow('player')
  @Returns(201, TransferReceipt, 'Give a guest more play money')
  @MayBePending()
  refill(
    @CurrentPlayer() { playerId }: PlayerCaller,
    @RequestKey() key: string,
    @Body({ schema: DemoRefillRequest }) request: DemoRefillRequest,
  ): Promise<TransferReceipt> {
    return this.demo.refill(playerId, key, request.currency);
  }
}
