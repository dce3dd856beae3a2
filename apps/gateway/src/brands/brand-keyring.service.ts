import {
  type BrandKeys,
  type BrandSettings,
  invalidField,
  type StoredBrand,
  walletSecretContext,
} from '@croupier/contracts';
import { Sealer } from '@croupier/crypto';
import { Settings } from '@croupier/settings';
import { Injectable } from '@nestjs/common';
import { randomBytes } from 'node:crypto';
import { BRAND_KEY_PREFIX, digestOf } from '../auth/credential.js';

const KEY_BYTES = 32;

const keysContext = (brand: string) => `keys of ${brand}`;
const newKey = () => BRAND_KEY_PREFIX + randomBytes(KEY_BYTES).toString('base64url');

/** Makes a brand's keys, and seals them and its wallet's secret, so that none leaves the gateway in the clear. */
@Injectable()
export class BrandKeyring {
  readonly #keySealer: Sealer;

  constructor(private readonly settings: Settings) {
    this.#keySealer = new Sealer(settings.get('CROUPIER_TOKEN_KEY'));
  }

  makeKeys(brand: string): { keyDigests: BrandSettings['keyDigests']; sealedKeys: string } {
    const keys: BrandKeys = { key: newKey(), supportKey: newKey(), auditorKey: newKey() };
    return {
      keyDigests: {
        operator: digestOf(keys.key),
        support: digestOf(keys.supportKey),
        auditor: digestOf(keys.auditorKey),
      },
      sealedKeys: this.#keySealer.seal(Buffer.from(JSON.stringify(keys)), keysContext(brand)),
    };
  }

  /** None if they have been replaced, or the token key that sealed them has been dropped. */
  keysOf({ id, sealedKeys }: StoredBrand): BrandKeys | undefined {
    if (sealedKeys === undefined || !this.#keySealer.keyIds.some((keyId) => sealedKeys.startsWith(keyId)))
      return undefined;
    return JSON.parse(Buffer.from(this.#keySealer.open(sealedKeys, keysContext(id))).toString()) as BrandKeys;
  }

  sealSecret(brand: string, secret: string): string {
    if (!this.settings.has('CROUPIER_BRAND_KEY'))
      throw invalidField('wallet', 'needs CROUPIER_BRAND_KEY, which is not set on this gateway');
    return new Sealer(this.settings.get('CROUPIER_BRAND_KEY')).seal(Buffer.from(secret), walletSecretContext(brand));
  }
}
