/** Who is playing: the holder of an operator's token or, on a demo server, a guest. */
import { type Credential, isProblem, type PairCheck, PlayerClient, randomText } from '@croupier/client';
import { effect, signal } from '@preact/signals';
import { href, place, replacePlace } from '../shell/location.js';
import { explain } from '../ui/explain.js';
import { anyone, GATEWAY, isSignedOut } from './connection.js';
import { sitting } from './sitting.js';
import { stored } from './storage.js';
import { openTill, refreshBalances } from './till.js';

export interface Player {
  client: PlayerClient;
  /** Only a guest's is known: a token is opaque. */
  guestId?: string;
}

const MAX_CHECKS_KEPT = 20;
const NO_GUESTS = 'This house has no play money. Follow the link from your operator, or enter your token.';

const savedToken = stored('sessionStorage', 'token');
const guestSecret = stored('localStorage', 'guest');

export const player = signal<Player | undefined>(undefined);
/** Why there is no player, once that is known. */
export const signedOut = signal<string | undefined>(undefined);
/** The revealed seed pairs that the client has checked since the page loaded, newest first. */
export const pairChecks = signal<PairCheck[]>([]);

let hasStarted = false;

/** Takes the token out of a launch link, and seats a visitor who has been here before. */
export function resumeSession(): void {
  effect(() => {
    const { path, query } = place.value;
    const token = query.get('token');
    if (token === null) return;
    query.delete('token');
    replacePlace(href(path.join('/'), Object.fromEntries(query)));
    hasStarted = true;
    signIn(token).catch(signOut);
  });
  if (savedToken.get() ?? guestSecret.get()) startSession();
  // A deposit, or play in another tab, moves the balance unseen.
  addEventListener('focus', () => {
    if (player.value) refreshBalances(player.value.client).catch(endIfSignedOut);
  });
}

export function startSession(): void {
  if (hasStarted) return;
  hasStarted = true;
  const token = savedToken.get();
  (token === undefined ? seatGuest() : signIn(token)).catch(signOut);
}

export async function signIn(token: string): Promise<void> {
  if (!/^[\x21-\x7e]+$/.test(token)) throw new Error('A token has only printable ASCII characters, and no spaces.');
  if (token !== savedToken.get()) sitting.restart();
  player.value = undefined;
  await seat(token);
  savedToken.set(token);
}

export function endIfSignedOut(error: unknown): void {
  if (isSignedOut(error) || (error instanceof Error && isSignedOut(error.cause))) signOut(error);
}

function signOut(error: unknown): void {
  if (isSignedOut(error)) savedToken.set(undefined);
  player.value = undefined;
  signedOut.value = isProblem(error, 'not_found') ? NO_GUESTS : explain(error);
}

async function seatGuest(): Promise<void> {
  const secret = guestSecret.get() ?? randomText();
  const { playerId, token } = await anyone.demoSession(secret);
  guestSecret.set(secret);
  const unused = [token];
  await seat(async () => unused.pop() ?? (await anyone.demoSession(secret)).token, playerId);
}

async function seat(token: Credential, guestId?: string): Promise<void> {
  const onCheck = (check: PairCheck) => (pairChecks.value = [check, ...pairChecks.value].slice(0, MAX_CHECKS_KEPT));
  const client = new PlayerClient({ ...GATEWAY, token, onCheck });
  await openTill(client);
  pairChecks.value = [];
  signedOut.value = undefined;
  player.value = { client, guestId };
}
