import { Module } from '@nestjs/common';
import { HouseRepository } from './house.repository.js';

@Module({ providers: [HouseRepository], exports: [HouseRepository] })
export class HouseModule {}
