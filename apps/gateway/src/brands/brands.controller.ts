import { Brand, BrandId, BrandLook, BrandPage, BrandRequest, NewBrandRequest, type Page } from '@croupier/contracts';
import { Body, Controller, Get, Param, Post, Req } from '@nestjs/common';
import { Allow, type Caller, CurrentCaller, STAFF, WholeDeployment } from '../auth/caller.js';
import { House } from '../house/house.service.js';
import { RequestKey } from '../http/idempotency-key.js';
import { MayBePending, Returns } from '../http/openapi.js';
import { PublicUrl, type Site } from '../http/public-url.service.js';
import { BrandsService, lookOf } from './brands.service.js';

@Controller('v1/brands')
export class BrandsController {
  constructor(
    private readonly brands: BrandsService,
    private readonly house: House,
    private readonly publicUrl: PublicUrl,
  ) {}

  @Get()
  @Allow(...STAFF)
  @Returns(200, BrandPage, "The brands. A brand's key gets only its own")
  list(@CurrentCaller() caller: Caller, @Req() site: Site): Promise<Page<Brand>> {
    return this.brands.list(caller, this.publicUrl.of(site));
  }

  @Post()
  @Allow('operator')
  @WholeDeployment()
  @Returns(201, Brand, 'Make a brand. The answer has its three keys')
  @MayBePending()
  create(
    @CurrentCaller() caller: Caller,
    @RequestKey() key: string,
    @Body({ schema: NewBrandRequest }) request: NewBrandRequest,
    @Req() site: Site,
  ): Promise<Brand> {
    return this.brands.create({ caller, key }, request, this.publicUrl.of(site));
  }

  @Get(':id')
  @Allow(...STAFF)
  @Returns(200, Brand, "A brand, without its keys or its wallet's secret")
  get(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: BrandId }) id: string,
    @Req() site: Site,
  ): Promise<Brand> {
    return this.brands.get(caller, id, this.publicUrl.of(site));
  }

  @Post(':id')
  @Allow('operator')
  @WholeDeployment()
  @Returns(200, Brand, 'Change a brand or its profile, or replace its keys. What is left out stays as it is')
  @MayBePending()
  change(
    @CurrentCaller() caller: Caller,
    @Param('id', { schema: BrandId }) id: string,
    @RequestKey() key: string,
    @Body({ schema: BrandRequest }) request: BrandRequest,
    @Req() site: Site,
  ): Promise<Brand> {
    return this.brands.change({ caller, key }, id, request, this.publicUrl.of(site));
  }

  @Get(':id/look')
  @Allow('anyone')
  @Returns(200, BrandLook, 'What a page needs in order to look like the brand')
  async look(@Param('id', { schema: BrandId }) id: string): Promise<BrandLook> {
    return lookOf(await this.house.brand(id));
  }
}
