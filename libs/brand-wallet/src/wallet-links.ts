import { type StoredBrand, walletSecretContext, type WalletSettings } from '@croupier/contracts';
import { Sealer } from '@croupier/crypto';
import { openLink } from './http-link.js';
import type { WalletLink } from './link.js';
import { unsent } from './outcomes.js';
import { PROTOCOLS, walletDecimals } from './protocols.js';

interface Entry {
  /** The latest that was asked about, which spares the comparison while the house has not changed. */
  readonly brand: StoredBrand;
  readonly terms: string;
  readonly link: WalletLink;
}

/** A brand that cannot be called is like one whose wallet is down, so that it stops no other and its calls show why. */
function brokenLink(settings: WalletSettings, cause: string): WalletLink {
  return {
    totalsFreeRounds: PROTOCOLS[settings.protocol].totalsFreeRounds,
    decimalsOf: (currency) => walletDecimals(settings, currency),
    admit: () => false,
    send: (request) => Promise.resolve(unsent(request, cause)),
    balance: () => Promise.resolve(unsent({ kind: 'balance' }, cause)),
    close: () => Promise.resolve(),
  };
}

/** One process's links, one for each brand that has its own wallet. */
export class WalletLinks {
  readonly #sealer?: Sealer;
  readonly #entries = new Map<string, Entry>();

  /** The keys of CROUPIER_BRAND_KEY. */
  constructor(keys: readonly [string, ...string[]] | undefined) {
    this.#sealer = keys && new Sealer(keys);
  }

  /** It never throws. A link that has been replaced finishes its calls, and its idle connections then lapse. */
  of(brand: StoredBrand): WalletLink | undefined {
    if (!brand.wallet) return undefined;
    const entry = this.#entries.get(brand.id);
    if (entry?.brand === brand) return entry.link;

    const terms = JSON.stringify([brand.wallet, brand.sealedSecret]);
    const link = entry?.terms === terms ? entry.link : this.#open(brand, brand.wallet);
    this.#entries.set(brand.id, { brand, terms, link });
    return link;
  }

  /** It throws if the secret does not open. */
  secretOf({ id, sealedSecret }: StoredBrand): string {
    if (!this.#sealer) throw new Error('CROUPIER_BRAND_KEY is not set');
    if (sealedSecret === undefined) throw new Error('the brand has no secret');
    return Buffer.from(this.#sealer.open(sealedSecret, walletSecretContext(id))).toString();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#entries.values()].map(({ link }) => link.close()));
  }

  #open(brand: StoredBrand, settings: WalletSettings): WalletLink {
    let cause = "its secret does not open with this process's CROUPIER_BRAND_KEY";
    try {
      const secret = this.secretOf(brand);
      cause = 'its URL or its key cannot be used';
      return openLink(settings, secret);
    } catch {
      return brokenLink(settings, cause);
    }
  }
}
