import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { Refusal } from '../http/outcomes.js';
import { AUDIENCE, type Audience, type Authenticated } from './caller.js';
import { Tokens } from './tokens.js';

@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly tokens: Tokens,
  ) {}

  canActivate(context: ExecutionContext): true {
    const audience = this.reflector.get<Audience[] | undefined>(AUDIENCE, context.getHandler()) ?? [];
    if (audience.includes('anyone')) return true;
    const request = context.switchToHttp().getRequest<FastifyRequest & Authenticated>();
    const caller = this.tokens.identify(request.headers.authorization);
    if (!audience.includes(caller.role)) {
      const detail = `Authorization: this call is for the ${audience.join(' or ')}`;
      throw new Refusal({ code: 'forbidden', field: 'Authorization', detail });
    }
    request.caller = caller;
    return true;
  }
}
