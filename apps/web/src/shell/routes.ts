import type { ComponentType } from 'preact';
import { loadOfficeMessages } from '../language/languages.js';
import type { Place } from './location.js';

/** By the first segment of the path. A page is its module's default export, and loads when it is first visited. */
export const ROUTES = new Map<string, () => Promise<{ default: ComponentType<Place> }>>([
  ['chain', () => import('../chain/chain-page.js')],
  ['', () => import('../lobby/lobby-page.js')],
  ['play', () => import('../play/play-page.js')],
  ['history', () => import('../history/history-page.js')],
  ['round', () => import('../history/round-page.js')],
  ['fairness', () => import('../fairness/fairness-page.js')],
  ['verify', () => import('../verify/verify-page.js')],
  ['account', () => import('../account/account-page.js')],
  ['office', () => loadOfficeMessages().then(() => import('../office/office-page.js'))],
]);
