import type { WalletSettings } from '@croupier/contracts';
import { timingSafeEqual, verify } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { promisify } from 'node:util';
import { PROTOCOLS } from './protocols.js';
import { softswiss } from './softswiss.js';

const verifyInPool = promisify(verify);

/** Whether the brand's operator signed these very bytes. `secret` is asked for only by a protocol that shares one. */
export async function isSignedByOperator(
  { protocol, publicKey }: WalletSettings,
  secret: () => string,
  headers: IncomingHttpHeaders,
  body: Buffer,
): Promise<boolean> {
  const signature = headers[PROTOCOLS[protocol].signatureHeader];
  if (typeof signature !== 'string') return false;
  if (protocol === 'hub88')
    return publicKey !== undefined && verifyInPool('sha256', body, publicKey, Buffer.from(signature, 'base64'));
  const [given, right] = [Buffer.from(signature), Buffer.from(softswiss.signerOf(secret())(body))];
  return given.length === right.length && timingSafeEqual(given, right);
}
