/** Errors in a player's words. The API's own details are for integrators and staff. */
import { FairnessError, ForkError, isProblem, UnansweredError } from '@croupier/client';
import type { ProblemCode } from '@croupier/contracts';
import { type ComponentChildren, createContext, createElement } from 'preact';
import { msg } from '../language/messages.js';

const ENDED = msg('Your session has ended. To play on, open the game again from your casino. Your balance is safe.');
const MOVED_ON = msg('That round has moved on, perhaps in another tab. The board now shows where it stands.');
const BUSY = msg('The house is busy. Try again in a moment.');

const PROBLEMS: Partial<Record<ProblemCode, string>> = {
  stake_out_of_range: msg("That stake is outside this game's limits. Nothing was staked."),
  prize_over_cap: msg('That bet could only win more than the win cap. Lower the stake or the target.'),
  unauthenticated: msg('That link or token is not valid. Open the game again from your casino.'),
  token_expired: ENDED,
  token_revoked: ENDED,
  insufficient_funds: msg('Your balance is too low for that. Lower the stake, or add money at your casino.'),
  forbidden: msg('Your account may not do that.'),
  limit_reached: msg('That is over one of your limits. The Limits page shows what is left.'),
  self_excluded: msg('You are excluded from play. The Limits page says until when.'),
  suspended: msg('The house takes no new bets here for now. Nothing was staked.'),
  not_found: msg('That could not be found.'),
  round_open: msg('You have a round in play. Finish it first.'),
  round_ended: msg('That round had already ended.'),
  step_conflict: MOVED_ON,
  illegal_action: msg('That move cannot be made now.'),
  commitment_mismatch: msg('Your seeds were changed meanwhile, perhaps in another tab. Try again.'),
  too_soon: msg('That was too soon after your last round, and nothing was staked. Wait a moment, and bet again.'),
  terms_changed: msg("The house has changed this game's terms. Nothing was staked."),
  seeds_changed: msg('Another device kept betting at the same moment. Nothing was staked.'),
  table_closed: msg('This table is closed for now. Nothing was staked.'),
  wallet_unavailable: msg(
    "Your casino's wallet did not answer. Nothing was played, and any stake that it took will be given back. Try again in a moment.",
  ),
  wallet_refused: msg("Your casino's wallet refused, and nothing was staked. Ask your casino's support why."),
  free_rounds_unavailable: msg('Those free rounds cannot be played now. Nothing was staked.'),
  rate_limited: BUSY,
  unavailable: BUSY,
};

export function explain(error: unknown): string {
  if (isProblem(error)) return PROBLEMS[error.code] ?? msg('The house could not do that.');
  if (error instanceof UnansweredError)
    return isProblem(error.cause) ? explain(error.cause) : msg('The house did not answer. Check your connection.');
  if (error instanceof FairnessError)
    return msg('A check of your seeds has failed. Stop playing, and see the Fairness page.');
  if (error instanceof ForkError)
    return msg(
      'The house has shown this browser two logs that do not agree. Stop playing, and rotate your seeds to get the evidence.',
    );
  // Browsers report a failed request or import as one of these, each in words of its own.
  if (error instanceof TypeError) return msg('This could not be loaded. Check your connection, and try again.');
  return detailOf(error);
}

/** Whether `explain` has no words for the cause, so that the API's should be at hand. */
export function isUnexplained(error: unknown): boolean {
  return isProblem(error) && !(error.code in PROBLEMS);
}

/** The error's own text, as a sentence. The API's details start with the field at fault. */
export function detailOf(error: unknown): string {
  const message = (error instanceof Error ? error.message : String(error)).replace(/^params\./, '');
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? '' : '.');
}

export const IsForStaff = createContext(false);

/** Inside this, an alert shows the API's own detail. */
export function StaffErrors({ children }: { children: ComponentChildren }) {
  return createElement(IsForStaff.Provider, { value: true }, children);
}
