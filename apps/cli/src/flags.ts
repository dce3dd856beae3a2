import { UsageError } from '@croupier/platform/errors';

/** The value of `--params`. */
export function parseParams(text = '{}'): object {
  try {
    const params: unknown = JSON.parse(text);
    if (typeof params === 'object' && params !== null && !Array.isArray(params)) return params;
  } catch {
    // Refused below, like any other value that is no object.
  }
  throw new UsageError(`--params: must be JSON, such as '{"mines":3}'`);
}
