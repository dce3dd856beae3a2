import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** `src` and `dist` are equally deep, so this holds for the source and for a bundle. */
export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export const CROUPIER = join(ROOT, 'apps/cli/bin/croupier.js');
