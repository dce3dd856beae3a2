import { UsageError } from '@croupier/errors';
import { Settings } from '@croupier/settings';
import { Injectable } from '@nestjs/common';
import { House } from '../house/house.service.js';
import { STAFF, type StaffCaller } from './caller.js';
import { BRAND_KEY_PREFIX, type Credential, digestOf } from './credential.js';

const KEY_SETTINGS = {
  operator: 'CROUPIER_OPERATOR_KEY',
  support: 'CROUPIER_SUPPORT_KEY',
  auditor: 'CROUPIER_AUDITOR_KEY',
} as const;
const KEY_ID_LENGTH = 8;

/** The deployment's keys are in its settings, and the digests of each brand's are in the house. */
@Injectable()
export class Keys {
  readonly #deployment = new Map<string, StaffCaller>();

  constructor(
    settings: Settings,
    private readonly house: House,
  ) {
    for (const role of STAFF) {
      const name = KEY_SETTINGS[role];
      for (const key of settings.has(name) ? settings.get(name) : []) {
        const digest = digestOf(key);
        const other = this.#deployment.get(digest)?.role ?? role;
        if (other !== role) throw new UsageError(`${name} must not share a key with the ${other}`);
        this.#deployment.set(digest, { role, keyId: digest.slice(0, KEY_ID_LENGTH) });
      }
    }
  }

  async holderOf({ text, digest }: Credential): Promise<StaffCaller | undefined> {
    const ofDeployment = this.#deployment.get(digest);
    if (ofDeployment || !text.startsWith(BRAND_KEY_PREFIX)) return ofDeployment;
    // It may have been made a moment ago, through another gateway.
    if (!this.house.holderOf(digest)) await this.house.fresh();
    const holder = this.house.holderOf(digest);
    return holder && { ...holder, keyId: digest.slice(0, KEY_ID_LENGTH) };
  }
}
