import type { ComponentType } from 'preact';
import type { Place } from './location.js';

/** A page is its module's default export, and loads when it is first visited. */
export type Route = () => Promise<{ default: ComponentType<Place> }>;

/** The pages that a launched game has too, by the first segment of the path. */
export const PLAYER_ROUTES = new Map<string, Route>([
  ['history', () => import('../history/history-page.js')],
  ['round', () => import('../history/round-page.js')],
  ['fairness', () => import('../fairness/fairness-page.js')],
  ['verify', () => import('../verify/verify-page.js')],
  ['account', () => import('../account/account-page.js')],
]);
