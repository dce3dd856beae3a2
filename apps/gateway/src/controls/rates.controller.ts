import { Rates, RatesRecord, RatesRequest } from '@croupier/contracts';
import { Body, Controller, Get, Post } from '@nestjs/common';
import { Allow, type Caller, CurrentCaller, STAFF, WholeDeployment } from '../auth/caller.js';
import { House } from '../house/house.service.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { ControlsService } from './controls.service.js';

@Controller('v1/rates')
export class RatesController {
  constructor(
    private readonly controls: ControlsService,
    private readonly house: House,
  ) {}

  @Get()
  @Allow(...STAFF)
  @Returns(200, Rates, 'The exchange rates in force')
  async inForce(): Promise<Rates> {
    return (await this.house.fresh()).rates;
  }

  @Post()
  @Allow('operator')
  @WholeDeployment()
  @Returns(201, RatesRecord, "Set the exchange rates at which other currencies count against a player's limits")
  @MayBePending()
  set(
    @CurrentCaller() caller: Caller,
    @RequestKey() key: string,
    @Body({ schema: RatesRequest }) request: RatesRequest,
  ): Promise<RatesRecord> {
    return this.controls.setRates({ caller, key }, request);
  }
}
