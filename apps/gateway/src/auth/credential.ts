import { type ProblemCode, Refusal } from '@croupier/contracts';
import { hash } from 'node:crypto';

/** A key or a token. Each is looked up by its digest, so the time that this takes says nothing of any other. */
export interface Credential {
  readonly text: string;
  readonly digest: string;
}

/** By this a brand's key can be told from a token, and be spotted where it should not be. */
export const BRAND_KEY_PREFIX = 'croupier_';

export const digestOf = (text: string) => hash('sha256', text);

export function credentialIn(authorization: string | undefined): Credential | undefined {
  const text = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
  return text === undefined ? undefined : { text, digest: digestOf(text) };
}

export function authRefusal(code: ProblemCode, fault: string): Refusal {
  return new Refusal({ code, field: 'Authorization', detail: `Authorization: ${fault}` });
}
