import {
  ActionRequest,
  BetRequest,
  HistoryQuery,
  Id,
  type Page,
  Receipt,
  ReceiptQuery,
  Round,
  type RoundEvent,
  RoundEventPage,
  RoundPage,
  type TableEvent,
} from '@croupier/contracts';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ReceiptsService } from '../audit/receipts.service.js';
import {
  Allow,
  type Caller,
  CurrentCaller,
  CurrentPlayer,
  OpenToRoundLink,
  type PlayerCaller,
} from '../auth/caller.js';
import { isCashOutBody, WithGrace } from '../auth/grace.service.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { RoundsService } from './rounds.service.js';

@Controller('v1/rounds')
export class RoundsController {
  constructor(
    private readonly rounds: RoundsService,
    private readonly receipts: ReceiptsService,
  ) {}

  @Post()
  @Allow('player')
  @Returns(201, Round, 'Place a bet')
  @MayBePending()
  place(
    @CurrentPlayer() player: PlayerCaller,
    @RequestKey() key: string,
    @Body({ schema: BetRequest }) bet: BetRequest,
  ): Promise<Round> {
    return this.rounds.place(player, key, bet);
  }

  @Post(':id/actions')
  @Allow('player')
  @WithGrace(isCashOutBody)
  @Returns(200, Round, "Make a move: send one of the round's actions")
  @MayBePending()
  act(
    @CurrentPlayer() player: PlayerCaller,
    @Param('id', { schema: Id }) roundId: string,
    @Body({ schema: ActionRequest }) action: ActionRequest,
  ): Promise<Round> {
    return this.rounds.act(player, roundId, action);
  }

  @Get()
  @Allow('player', 'operator', 'support')
  @Returns(200, RoundPage, 'Rounds, newest first')
  list(@CurrentCaller() caller: Caller, @Query({ schema: HistoryQuery }) query: HistoryQuery): Promise<Page<Round>> {
    return this.rounds.list(caller, query);
  }

  @Get(':id')
  @Allow('player', 'operator', 'support')
  @WithGrace()
  @OpenToRoundLink()
  @Returns(200, Round, 'A round as it stands')
  get(@CurrentCaller() caller: Caller, @Param('id', { schema: Id }) roundId: string): Promise<Round> {
    return this.rounds.get(caller, roundId);
  }

  @Get(':id/events')
  @Allow('player', 'operator', 'support')
  @OpenToRoundLink()
  @Returns(200, RoundEventPage, "A round's event stream")
  events(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: Id }) roundId: string,
  ): Promise<Page<RoundEvent | TableEvent>> {
    return this.rounds.events(caller, roundId);
  }

  @Get(':id/receipt')
  @Allow('player', 'operator', 'support', 'auditor')
  @OpenToRoundLink()
  @Returns(200, Receipt, "A round's events with proof that they are in the signed log, for croupier verify --round")
  receipt(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: Id }) roundId: string,
    @Query({ schema: ReceiptQuery }) query: ReceiptQuery,
  ): Promise<Receipt> {
    return this.receipts.receipt(caller, roundId, query);
  }
}
