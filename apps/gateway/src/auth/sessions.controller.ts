import { DEFAULT_BRAND, Me, Session, SessionRequest } from '@croupier/contracts';
import { Body, Controller, Get, Post } from '@nestjs/common';
import { Returns } from '../http/openapi.js';
import { Allow, type Caller, CurrentCaller, STAFF } from './caller.js';
import { SessionsService } from './sessions.service.js';

@Controller('v1')
export class SessionsController {
  constructor(private readonly sessions: SessionsService) {}

  @Post('sessions')
  @Allow('operator')
  @Returns(201, Session, 'Make a token for a player')
  create(
    @CurrentCaller() { brand }: Caller,
    @Body({ schema: SessionRequest }) request: SessionRequest,
  ): Promise<Session> {
    return this.sessions.create(brand ?? DEFAULT_BRAND, request);
  }

  @Get('me')
  @Allow('player', ...STAFF)
  @Returns(200, Me, 'The role and the brand of your key or token')
  me(@CurrentCaller() { role, brand }: Caller): Me {
    return { role, brand: brand ?? null };
  }
}
