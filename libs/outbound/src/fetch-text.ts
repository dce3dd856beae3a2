import { messageOf } from '@croupier/errors';
import getStream, { MaxBufferError } from 'get-stream';

export interface Bounds {
  readonly timeoutMs: number;
  readonly maxCharacters: number;
  readonly stopped?: AbortSignal;
}

/** It follows no redirect, so a server cannot send the call on to an address that the operator never named. */
export async function fetchText(
  url: string,
  { timeoutMs, maxCharacters, stopped }: Bounds,
  request?: Pick<RequestInit, 'method' | 'body'>,
): Promise<{ status: number; text: string }> {
  // Node 20's `AbortSignal.any` leaks on a signal that lasts as long as the process.
  const giveUp = new AbortController();
  const stop = () => giveUp.abort(new Error('it was stopped'));
  const timer = setTimeout(() => giveUp.abort(new Error(`no answer in ${timeoutMs} ms`)), timeoutMs);
  stopped?.addEventListener('abort', stop);
  try {
    const { status, body } = await fetch(url, { ...request, redirect: 'manual', signal: giveUp.signal });
    return { status, text: body ? await getStream(body, { maxBuffer: maxCharacters }) : '' };
  } catch (error) {
    const isTooLong = error instanceof MaxBufferError;
    const why = isTooLong
      ? `its answer is over ${maxCharacters} characters`
      : messageOf((error as Error).cause ?? error);
    throw new Error(why, { cause: error });
  } finally {
    clearTimeout(timer);
    stopped?.removeEventListener('abort', stop);
  }
}
