import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { createHmac, createSecretKey, hkdfSync, type KeyObject } from 'node:crypto';

const NONCE_BYTES = 24;

/**
 * Authenticated encryption of small secrets, as the text "keyId.base64url(nonce ‖ ciphertext)".
 *
 * XChaCha20-Poly1305, because AES-GCM's short nonce allows only 2^32 messages a key. The nonce is a keyed hash of the
 * input, so sealing again gives the same text and a redelivered message publishes the same bytes. `context` says what
 * the secret belongs to; it opens under no other.
 */
export class Sealer {
  readonly #keyId: string;
  readonly #cipherKey: Uint8Array;
  readonly #nonceKey: KeyObject;

  constructor(hexKey: string) {
    const derive = (use: string, length: number) =>
      Buffer.from(hkdfSync('sha256', Buffer.from(hexKey, 'hex'), '', `croupier sealer ${use}`, length));
    this.#keyId = derive('id', 4).toString('hex');
    this.#cipherKey = derive('cipher', 32);
    this.#nonceKey = createSecretKey(derive('nonce', 32));
  }

  seal(secret: Uint8Array, context: string): string {
    const hash = createHmac('sha256', this.#nonceKey).update(`${Buffer.byteLength(context)}:${context}`);
    const nonce = hash.update(secret).digest().subarray(0, NONCE_BYTES);
    const ciphertext = xchacha20poly1305(this.#cipherKey, nonce, Buffer.from(context)).encrypt(secret);
    return `${this.#keyId}.${Buffer.concat([nonce, ciphertext]).toString('base64url')}`;
  }

  hasKeyOf(sealed: string): boolean {
    return sealed.startsWith(`${this.#keyId}.`);
  }

  open(sealed: string, context: string): Uint8Array {
    if (!this.hasKeyOf(sealed)) throw new Error('the secret was sealed with another key');
    const bytes = Buffer.from(sealed.slice(this.#keyId.length + 1), 'base64url');
    const cipher = xchacha20poly1305(this.#cipherKey, bytes.subarray(0, NONCE_BYTES), Buffer.from(context));
    return cipher.decrypt(bytes.subarray(NONCE_BYTES));
  }
}
