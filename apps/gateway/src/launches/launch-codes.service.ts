import { type DemoLaunchRequest, type LaunchedSession, Refusal } from '@croupier/contracts';
import { Sealer } from '@croupier/crypto';
import { Settings } from '@croupier/settings';
import { clock } from '@croupier/time';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { SessionTerms } from '../auth/caller.js';

const CONTEXT = 'launch code 1';

/** All that a code is good for. */
export interface Ticket extends DemoLaunchRequest, Omit<SessionTerms, 'game'> {
  readonly mode: LaunchedSession['mode'];
  /** The player's key. */
  readonly playerId: string;
  readonly currency: string;
  /** Its place among the player's revocations, which end a code as they would its token. */
  readonly issuedAtMs: number;
}

type Code = Ticket & { readonly id: string; readonly expiresAt: string };

export function badCode(fault: string): Refusal {
  return new Refusal({ code: 'unauthenticated', field: 'code', detail: `code: ${fault}; ask for a new launch` });
}

/** A code is its ticket, sealed, so nothing is stored until it is spent. */
@Injectable()
export class LaunchCodes {
  readonly #sealer: Sealer;

  constructor(settings: Settings) {
    this.#sealer = new Sealer(settings.get('CROUPIER_TOKEN_KEY'));
  }

  make(ticket: Ticket, lifeMs: number): { code: string; expiresAt: string } {
    const content: Code = { ...ticket, id: randomUUID(), expiresAt: new Date(clock.nowMs() + lifeMs).toISOString() };
    return { code: this.#sealer.seal(Buffer.from(JSON.stringify(content)), CONTEXT), expiresAt: content.expiresAt };
  }

  open(code: string): Code {
    let content: Code;
    try {
      content = JSON.parse(Buffer.from(this.#sealer.open(code, CONTEXT)).toString()) as Code;
    } catch {
      throw badCode('is not valid');
    }
    if (content.expiresAt <= clock.now()) throw badCode('has expired');
    return content;
  }
}
