import {
  AdjustmentRequest,
  type Balance,
  BalancePage,
  type Page,
  PlayerId,
  TransferReceipt,
  TransferRequest,
} from '@croupier/contracts';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import {
  Allow,
  authorOf,
  type Caller,
  CurrentCaller,
  CurrentPlayer,
  keyFor,
  type PlayerCaller,
} from '../auth/caller.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { WalletService } from './wallet.service.js';

@Controller('v1')
export class WalletController {
  constructor(private readonly wallet: WalletService) {}

  @Post('players/:id/deposits')
  @Allow('operator')
  @Returns(201, TransferReceipt, "Add to a player's balance")
  @MayBePending()
  deposit(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
    @RequestKey() key: string,
    @Body({ schema: TransferRequest }) request: TransferRequest,
  ): Promise<TransferReceipt> {
    return this.wallet.transfer('deposit', keyFor(caller, playerId), key, request);
  }

  @Post('players/:id/withdrawals')
  @Allow('operator')
  @Returns(201, TransferReceipt, "Take from a player's balance")
  @MayBePending()
  withdraw(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
    @RequestKey() key: string,
    @Body({ schema: TransferRequest }) request: TransferRequest,
  ): Promise<TransferReceipt> {
    return this.wallet.transfer('withdrawal', keyFor(caller, playerId), key, request);
  }

  @Post('players/:id/adjustments')
  @Allow('operator')
  @Returns(201, TransferReceipt, "Correct a player's balance, by a new entry against the house's book")
  @MayBePending()
  adjust(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
    @RequestKey() key: string,
    @Body({ schema: AdjustmentRequest }) { direction, actor, reason, ...money }: AdjustmentRequest,
  ): Promise<TransferReceipt> {
    return this.wallet.transfer(direction, keyFor(caller, playerId), key, money, {
      by: authorOf(caller, actor),
      reason,
    });
  }

  @Get('balances')
  @Allow('player')
  @Returns(200, BalancePage, 'Your balances')
  ownBalances(@CurrentPlayer() player: PlayerCaller): Promise<Page<Balance>> {
    return this.wallet.ownBalances(player);
  }

  @Get('players/:id/balances')
  @Allow('operator', 'support')
  @Returns(200, BalancePage, "A player's balances")
  balances(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: PlayerId }) playerId: string,
  ): Promise<Page<Balance>> {
    return this.wallet.balances(keyFor(caller, playerId));
  }
}
