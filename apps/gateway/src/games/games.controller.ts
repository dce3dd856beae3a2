import { type GameListing, GamePage, type Page } from '@croupier/contracts';
import { Controller, Get } from '@nestjs/common';
import { ApiQuery } from '@nestjs/swagger';
import { Allow, CurrentVisitor, VariesByBrand, type Visitor } from '../auth/caller.js';
import { Returns } from '../http/openapi.js';
import { GamesService } from './games.service.js';

@Controller('v1')
export class GamesController {
  constructor(private readonly games: GamesService) {}

  @Get('games')
  @Allow('anyone')
  @VariesByBrand()
  @ApiQuery({
    name: 'brand',
    type: String,
    required: false,
    description:
      'Without it, the brand of the token or key, if one is sent, or else the default. A key of the whole deployment gets every game',
  })
  @Returns(200, GamePage, 'The games on offer, with their options, paytables, odds and limits')
  list(@CurrentVisitor() visitor: Visitor): Promise<Page<GameListing>> {
    return this.games.list(visitor);
  }
}
