import { readCurrency } from '@croupier/catalogue';
import { invalidField, type WalletRequest, type WalletSettings } from '@croupier/contracts';
import type { Currencies } from '@croupier/money';
import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';

const MIN_RSA_BITS = 2_048;
const FIELDS = { softswiss: ['secret'], hub88: ['privateKey', 'publicKey'] } as const;

interface Wallet {
  readonly settings: WalletSettings;
  /** None if the brand keeps the one that it has. */
  readonly secret?: string;
}

/** Parts what goes into the log from what must not. No refusal quotes a value. */
export function readWallet(brand: string, sent: WalletRequest, isNew: boolean, currencies: Currencies): Wallet {
  const { secret, privateKey, publicKey, ...settings } = sent;
  const { protocol, url, decimals } = settings;
  const own: readonly string[] = FIELDS[protocol];
  for (const [name, value] of Object.entries({ secret, privateKey, publicKey })) {
    const isNeeded = own.includes(name) && (isNew || name === 'publicKey');
    if (value === undefined && isNeeded) throw invalidField(`wallet.${name}`, `is required for ${protocol}`);
    if (value !== undefined && !own.includes(name))
      throw invalidField(`wallet.${name}`, `is not a field of ${protocol}`);
  }
  if (!URL.canParse(url)) throw invalidField('wallet.url', 'must have a valid host and port');
  if (typeof decimals === 'object')
    for (const code of Object.keys(decimals)) readCurrency(currencies, code, `wallet.decimals.${code}`);
  if (privateKey !== undefined) readRsaKey('privateKey', () => createPrivateKey(privateKey));
  return {
    settings: {
      ...settings,
      operatorId: settings.operatorId ?? brand,
      ...(publicKey !== undefined && { publicKey: readPublicKey(publicKey) }),
    },
    secret: secret ?? privateKey,
  };
}

/** Node would take a private key in its place. It is written out afresh, so that nothing beside it reaches the log. */
function readPublicKey(pem: string): string {
  if (pem.includes('PRIVATE KEY'))
    throw invalidField('wallet.publicKey', 'must be a public key, and this is a private one');
  return readRsaKey('publicKey', () => createPublicKey(pem))
    .export({ type: 'spki', format: 'pem' })
    .toString();
}

function readRsaKey(field: string, read: () => KeyObject): KeyObject {
  try {
    const key = read();
    if (key.asymmetricKeyType === 'rsa' && (key.asymmetricKeyDetails?.modulusLength ?? 0) >= MIN_RSA_BITS) return key;
  } catch {
    // OpenSSL's message would say less than ours.
  }
  throw invalidField(
    `wallet.${field}`,
    `must be an RSA key of at least ${MIN_RSA_BITS} bits in PEM, with no passphrase`,
  );
}
