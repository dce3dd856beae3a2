import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AuthGuard } from './auth.guard.js';
import { Grace } from './grace.service.js';
import { Keys } from './keys.service.js';
import { RateLimit } from './rate-limit.service.js';
import { SessionsController } from './sessions.controller.js';
import { SessionsService } from './sessions.service.js';
import { Tokens } from './tokens.service.js';

@Module({
  controllers: [SessionsController],
  providers: [Keys, Tokens, SessionsService, RateLimit, Grace, { provide: APP_GUARD, useClass: AuthGuard }],
  exports: [Tokens, SessionsService],
})
export class AuthModule {}
