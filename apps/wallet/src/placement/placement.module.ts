import { RequesterModule } from '@croupier/messaging';
import { Module } from '@nestjs/common';
import { HouseModule } from '../house/house.module.js';
import { PlacementController } from './placement.controller.js';
import { PlacementService } from './placement.service.js';

@Module({ imports: [HouseModule, RequesterModule], controllers: [PlacementController], providers: [PlacementService] })
export class PlacementModule {}
