/** Who is playing: the holder of an operator's token or, on a demo server, a guest. */
import { type Credential, isProblem, PlayerClient, randomText } from '@croupier/client';
import { brandOf, DEFAULT_BRAND, isGuest } from '@croupier/contracts';
import { commitmentOf } from '@croupier/fairness';
import { effect, signal } from '@preact/signals';
import { seedOptionsFor } from '../fairness/seed-record.js';
import { msg } from '../language/messages.js';
import { href, place, replacePlace } from '../shell/location.js';
import { explain } from '../ui/explain.js';
import { anyone, GATEWAY, isSignedOut } from './connection.js';
import { listThrough } from './listings.js';
import { sitting } from './sitting.js';
import { stored } from './storage.js';
import { offeredToken, offerToken } from './tabs.js';
import { openTill, refreshBalances } from './till.js';

export interface Player {
  client: PlayerClient;
  /** Names what the browser keeps for this player, without saying who that is. */
  key: string;
  guestId?: string;
}

const KEY_LENGTH = 16;

const savedToken = stored('sessionStorage', 'token');
const guestSecret = stored('localStorage', 'guest');

export const player = signal<Player | undefined>(undefined);
/** Why there is no player, or why the player's session has ended. An ended session leaves the page as it is. */
export const signedOut = signal<string | undefined>(undefined);

/** Counts the times that the page has had cause to ask the house what has changed. */
export const looks = signal(0);

let hasStarted = false;
let isLookWaiting = false;

/** Takes the token out of a launch link, and seats a visitor who has been here before. */
export function resumeSession(): void {
  effect(() => {
    const { path, query } = place.value;
    const token = query.get('token');
    if (token === null) return;
    query.delete('token');
    replacePlace(href(path.join('/'), Object.fromEntries(query)));
    hasStarted = true;
    signIn(token).catch(endSession);
  });
  if (savedToken.get() ?? guestSecret.get()) startSession();
  addEventListener('focus', lookAgain);
}

/** A launch's token is this page's alone: it is neither kept with the lobby's nor offered to another tab. */
export async function seatLaunched(token: string): Promise<void> {
  hasStarted = true;
  await seat(token, () => subjectOf(token));
  addEventListener('focus', lookAgain);
}

/** A deposit, a grant of free rounds or play in another tab changes things unseen. A burst of calls makes one look. */
export function lookAgain(): void {
  const client = player.peek()?.client;
  if (!client || isLookWaiting) return;
  isLookWaiting = true;
  refreshBalances(client, () => (isLookWaiting = false)).catch(endIfSignedOut);
  looks.value++;
}

export function startSession(): void {
  if (hasStarted) return;
  hasStarted = true;
  const start = async () => {
    const token = savedToken.get() ?? (await offeredToken());
    await (token === undefined ? seatGuest() : signIn(token));
  };
  start().catch(endSession);
}

export async function signIn(token: string): Promise<void> {
  if (!/^[\x21-\x7e]+$/.test(token))
    throw new Error(msg('A token has only printable ASCII characters, and no spaces.'));
  if (token !== savedToken.get()) sitting.restart();
  if (player.peek()) signedOut.value = player.value = undefined;
  await seat(token, () => subjectOf(token));
  savedToken.set(token);
  offerToken(token);
}

export function endIfSignedOut(error: unknown): void {
  if (isSignedOut(error)) endSession(error);
}

function endSession(error: unknown): void {
  if (isSignedOut(error)) savedToken.set(undefined);
  offerToken(undefined);
  signedOut.value = isProblem(error, 'not_found')
    ? msg('This house has no play money. Follow the link from your operator, or enter your token.')
    : explain(error);
}

/** The gateway's tokens are JWTs, and it has accepted this one. */
function subjectOf(token: string): string {
  const claims = token.split('.')[1]?.replaceAll('-', '+').replaceAll('_', '/') ?? '';
  return (JSON.parse(atob(claims)) as { sub: string }).sub;
}

async function seatGuest(): Promise<void> {
  const secret = guestSecret.get() ?? randomText();
  // Kept before it is used, so that a tab that opens meanwhile is the same guest.
  guestSecret.set(secret);
  const { playerId, token } = await anyone.demoSession(secret).catch((error: unknown) => {
    if (isProblem(error, 'not_found')) guestSecret.set(undefined);
    throw error;
  });
  const unused = [token];
  const credential = async () => unused.pop() ?? (await anyone.demoSession(secret)).token;
  await seat(credential, () => playerId, playerId);
}

async function seat(token: Credential, idOf: () => string, guestId?: string): Promise<void> {
  const keyOf = () => commitmentOf(idOf()).slice(0, KEY_LENGTH);
  const client = new PlayerClient({ ...GATEWAY, token, ...seedOptionsFor(keyOf) });
  await openTill(client);
  listThrough(brandOf(idOf()) === DEFAULT_BRAND && !isGuest(idOf()) ? anyone : client);
  signedOut.value = undefined;
  player.value = { client, key: keyOf(), guestId };
}
