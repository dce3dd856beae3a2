import { randomUUID } from 'node:crypto';

/** W3C Trace Context, 3.2. A later version may add fields, and an id of all zeros is invalid. */
const TRACEPARENT = /^(?!ff)([0-9a-f]{2})-((?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2})(-.*)?$/;

/** The caller's, in the form of version 00, or a new one if it sent none that is valid. */
export function traceparentFor(header: unknown): string {
  const [, version, fields, more] = (typeof header === 'string' && TRACEPARENT.exec(header)) || [];
  if (fields && !(version === '00' && more)) return `00-${fields}`;
  const random = randomUUID().replaceAll('-', '');
  return `00-${random}-${random.slice(16)}-00`;
}

export function traceIdOf(traceparent: string): string {
  return traceparent.slice(3, 35);
}
