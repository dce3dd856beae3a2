import { itemsOf, type OperatorClient } from '@croupier/client';
import type { Activity, ActivityQuery } from '@croupier/contracts';
import { boundsOf, type Days } from '../kit/calendar.js';

/** What the dashboard's figures cover. */
export interface View {
  days: Days;
  period: 'day' | 'month';
  timeZone: string;
  currency: string;
  /** Every currency counts, at its worth in this one. */
  isConverted: boolean;
}

export function rangeOf({ days, timeZone, currency, isConverted }: View) {
  return { ...boundsOf(days), timeZone, currency: isConverted ? undefined : currency };
}

export const filterOf = (view: View) => ({ ...rangeOf(view), in: view.isConverted ? view.currency : undefined });

/** Every page, since a chart of the first alone would pass for the whole. */
export async function readActivity(
  staff: OperatorClient,
  view: View,
  shape: Partial<Pick<ActivityQuery, 'period' | 'by'>>,
): Promise<Activity[]> {
  const rows = [];
  for await (const row of itemsOf(({ after }) => staff.activity({ ...filterOf(view), ...shape, after })))
    rows.push(row);
  return rows;
}
