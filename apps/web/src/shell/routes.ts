import { loadOfficeMessages } from '../language/languages.js';
import { PLAYER_ROUTES, type Route } from './player-routes.js';

export const ROUTES = new Map<string, Route>([
  ...PLAYER_ROUTES,
  ['chain', () => import('../chain/chain-page.js')],
  ['', () => import('../lobby/lobby-page.js')],
  ['play', () => import('../play/play-page.js')],
  ['office', () => loadOfficeMessages().then(() => import('../office/office-page.js'))],
]);
