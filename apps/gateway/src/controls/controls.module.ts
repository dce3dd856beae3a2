import { Module } from '@nestjs/common';
import { ControlsController } from './controls.controller.js';
import { ControlsService } from './controls.service.js';
import { LimitsController } from './limits.controller.js';
import { RatesController } from './rates.controller.js';

@Module({
  controllers: [LimitsController, RatesController, ControlsController],
  providers: [ControlsService],
  exports: [ControlsService],
})
export class ControlsModule {}
