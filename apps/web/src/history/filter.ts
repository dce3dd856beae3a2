/** What the history shows. All of it is in the URL, so that it survives Back and a reload. */
import { GameId, HistoryCursor, type HistoryQuery } from '@croupier/contracts';
import { href } from '../shell/location.js';

/** How many days before today each starts, by the player's calendar. */
const DAYS_BACK = { today: 0, week: 6, month: 29 };

export type Period = keyof typeof DAYS_BACK | '';
export const PERIODS = ['', ...Object.keys(DAYS_BACK)] as Period[];

/** An empty value takes every round. */
export interface Filter {
  game: string;
  period: Period;
  /** The cursor of each page after the first, up to the one that is shown. */
  pages: string[];
}

/** A part that makes no sense is left out. */
export function filterIn(query: URLSearchParams): Filter {
  return {
    game: GameId.safeParse(query.get('game')).data ?? '',
    period: PERIODS.find((period) => period === query.get('period')) ?? '',
    pages: HistoryCursor.array().safeParse(query.get('pages')?.split('.')).data ?? [],
  };
}

export function addressOf({ game, period, pages }: Filter): string {
  const parts = Object.entries({ game, period, pages: pages.join('.') });
  return href('history', Object.fromEntries(parts.filter(([, value]) => value !== '')));
}

export function queryOf({ game, period }: Filter): Pick<HistoryQuery, 'game' | 'from'> {
  const now = new Date();
  const from = period ? new Date(now.getFullYear(), now.getMonth(), now.getDate() - DAYS_BACK[period]) : undefined;
  return { game: game || undefined, from: from?.toISOString() };
}
