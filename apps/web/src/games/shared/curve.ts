import { fromHundredths, sharedGames } from '@croupier/games';

/** Past the highest point that a hash can give. */
const LONGEST_MS = 400_000;

const hundredthsAfter = (ms: number) => sharedGames.get('crash')?.reachedAfter(Math.min(ms, LONGEST_MS)) ?? 100;

/** The multiplier that Crash shows so long after its start, by the released rules. */
export const reachedAfter = (ms: number) => fromHundredths(hundredthsAfter(ms));
