/** From a launch's URL to its session. */
import { isProblem } from '@croupier/client';
import { type BrandLook, LaunchedSession, playerKey } from '@croupier/contracts';
import { commitmentOf } from '@croupier/fairness';
import { z } from 'zod';
import { anyone } from '../session/connection.js';
import { setLaunched } from '../session/launched.js';
import { keepStorageApart, remembered } from '../session/storage.js';
import { replacePlace } from '../shell/location.js';

/** `spent` is a code that the house refused, and `forgotten` a reload after which the browser has no session. */
export type Mishap = 'spent' | 'forgotten' | 'unanswered';

export type Arrival = { brand: BrandLook; session: LaunchedSession } | { brand?: BrandLook; mishap: Mishap };

/** A casino may hold several games in one tab. */
const MAX_KEPT = 8;
const NAME_LENGTH = 16;

const Kept = z.array(z.object({ name: z.string(), session: LaunchedSession }));

const nameOf = (secret: string) => commitmentOf(secret).slice(0, NAME_LENGTH);

export async function arrive(): Promise<Arrival> {
  const brand = location.pathname.split('/').at(-1) ?? '';
  const found = await findSession(brand);
  if (typeof found === 'string') {
    const look = found === 'unanswered' ? undefined : await anyone.brandLook(brand).catch(() => undefined);
    return { brand: look, mishap: found };
  }
  // Each launch with play money is a new guest, whose own corner of the storage nothing would ever clear.
  const whose = found.mode === 'real' ? nameOf(playerKey({ brand, playerId: found.playerId })) : found.mode;
  keepStorageApart(`${brand}/${whose}`);
  setLaunched(found);
  return { brand: found.brand, session: found };
}

/**
 * The code leaves the address before anything is sent. A hash of it stays, and names the session in the tab's storage, so
 * the frame finds its own again whether it is reloaded or the casino's page gives it the same URL once more.
 */
async function findSession(brand: string): Promise<LaunchedSession | Mishap> {
  const code = /^#([^/].*)/.exec(location.hash)?.[1];
  const name = code === undefined ? new URLSearchParams(location.search).get('launch') : nameOf(code);
  if (code !== undefined) replacePlace(`?launch=${nameOf(code)}#/`);
  const kept = remembered('sessionStorage', `launches.${brand}`, Kept);
  const known = kept.get()?.find((one) => one.name === name);
  if (known || code === undefined) return known?.session ?? 'forgotten';

  let session: LaunchedSession;
  try {
    session = await anyone.redeem(code);
  } catch (error) {
    return isProblem(error) && error.status < 429 ? 'spent' : 'unanswered';
  }
  // The page's path chose who may frame it, so it must not show another brand's player.
  if (session.brand.id !== brand) return 'spent';
  const others = (kept.get() ?? []).filter((other) => !isSomeoneElse(other.session, session));
  kept.set([{ name: nameOf(code), session }, ...others].slice(0, MAX_KEPT));
  return session;
}

/** Whoever signs in next at this computer must not find the last player's game behind the Back button. */
function isSomeoneElse(earlier: LaunchedSession, now: LaunchedSession): boolean {
  return earlier.mode === 'real' && now.mode === 'real' && earlier.playerId !== now.playerId;
}
