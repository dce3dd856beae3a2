import { Module } from '@nestjs/common';
import { ControlsModule } from '../controls/controls.module.js';
import { HttpModule } from '../http/http.module.js';
import { BrandKeyring } from './brand-keyring.service.js';
import { BrandsController } from './brands.controller.js';
import { BrandsService } from './brands.service.js';

@Module({
  imports: [ControlsModule, HttpModule],
  controllers: [BrandsController],
  providers: [BrandsService, BrandKeyring],
})
export class BrandsModule {}
