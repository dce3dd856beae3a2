import {
  Id,
  type Page,
  WalletCall,
  WalletCallPage,
  WalletCallQuery,
  type WalletHealth,
  WalletHealthPage,
} from '@croupier/contracts';
import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Allow, type Caller, CurrentCaller, STAFF } from '../auth/caller.js';
import { Returns } from '../http/openapi.js';
import { WalletCallsService } from './wallet-calls.service.js';

@Controller('v1/wallet-calls')
export class WalletCallsController {
  constructor(private readonly calls: WalletCallsService) {}

  @Get()
  @Allow(...STAFF)
  @Returns(200, WalletCallPage, "The calls that a brand's wallet has failed and not yet acknowledged, oldest first")
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: WalletCallQuery }) query: WalletCallQuery,
  ): Promise<Page<WalletCall>> {
    return this.calls.list(caller, query);
  }

  @Get('health')
  @Allow(...STAFF)
  @Returns(200, WalletHealthPage, 'For each brand with its own wallet, how many calls are failing')
  health(@CurrentCaller() caller: Caller): Promise<Page<WalletHealth>> {
    return this.calls.health(caller);
  }

  @Post(':id/retries')
  @Allow('operator')
  @Returns(200, WalletCall, 'Have a failed call tried again now, under the same id')
  retry(@CurrentCaller() caller: Caller, @Param('id', { schema: Id }) id: string): Promise<WalletCall> {
    return this.calls.retry(caller, id);
  }
}
