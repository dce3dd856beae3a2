import { invalidField } from '@croupier/contracts';
import { Settings } from '@croupier/settings';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** How a request reached the gateway. */
export type Site = Pick<FastifyRequest, 'protocol' | 'host'>;

/** Where browsers and a brand's servers reach this deployment. */
@Injectable()
export class PublicUrl {
  constructor(private readonly settings: Settings) {}

  of({ protocol, host }: Site): string {
    const configured = this.settings.get('CROUPIER_PUBLIC_URL');
    if (configured !== undefined) return configured;
    if (!/^[\w.:[\]-]{1,255}$/.test(host)) throw invalidField('Host', 'must be a host name or address, with any port');
    return `${protocol === 'https' ? 'https' : 'http'}://${host}`;
  }
}
