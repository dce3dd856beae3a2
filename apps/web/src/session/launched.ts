import type { LaunchedSession } from '@croupier/contracts';

let session: LaunchedSession | undefined;

/** What a casino opened this page with. The lobby has none. */
export const launched = () => session;

export function setLaunched(redeemed: LaunchedSession): void {
  session = redeemed;
}
