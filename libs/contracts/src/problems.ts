import { z } from 'zod';
import { SignedAnswer } from './events/signed.js';

/** Every stable error code, with its HTTP status and title. */
export const PROBLEMS = {
  invalid_request: [400, 'The request is not valid'],
  stake_out_of_range: [400, 'The stake is outside the limits'],
  prize_over_cap: [400, 'The only prize is over the win cap'],
  unauthenticated: [401, 'A valid token or key is needed'],
  token_expired: [401, 'The token has expired'],
  token_revoked: [401, 'The token has been revoked'],
  insufficient_funds: [402, 'The balance is too low'],
  forbidden: [403, 'This caller may not make this call'],
  limit_reached: [403, "The amount is over one of the player's limits"],
  self_excluded: [403, 'The player is excluded'],
  suspended: [403, 'Betting is suspended'],
  not_found: [404, 'Not found'],
  request_timeout: [408, 'The request arrived too slowly'],
  round_open: [409, 'A round is still open'],
  round_ended: [409, 'The round has ended'],
  step_conflict: [409, 'The round is at another step'],
  commitment_mismatch: [409, 'That is not the next commitment'],
  too_soon: [409, 'The last round began too recently'],
  terms_changed: [409, "The game's terms have changed"],
  seeds_changed: [409, 'The seeds are not those that the bet names'],
  unknown_cursor: [409, "The cursor is not of this feed's history"],
  table_closed: [409, 'The table has no salted chain'],
  free_rounds_unavailable: [409, 'The bet cannot spend a free round'],
  brand_exists: [409, 'The brand exists already'],
  body_too_large: [413, 'The body is too large'],
  unsupported_media_type: [415, 'The body must be JSON'],
  idempotency_conflict: [422, 'The key was used for another request'],
  illegal_action: [422, 'The rules do not allow this action'],
  wallet_refused: [403, "The brand's wallet refused the stake"],
  wallet_unavailable: [424, "The brand's wallet did not confirm the stake"],
  rate_limited: [429, 'Too many requests'],
  headers_too_large: [431, 'The headers are too large'],
  internal_error: [500, 'The server failed'],
  unavailable: [503, 'The service is unavailable'],
} as const satisfies Record<string, readonly [status: number, title: string]>;

export type ProblemCode = keyof typeof PROBLEMS;
export const ProblemCode = z.enum(Object.keys(PROBLEMS) as ProblemCode[]);

/** Why a request was refused, as services tell each other. */
export const Problem = z.object({ code: ProblemCode, detail: z.string(), field: z.string().optional() });
export type Problem = z.infer<typeof Problem>;

/** Also the answer for another player's round, whose existence is not the caller's to learn. */
export const NO_SUCH_ROUND: Problem = { code: 'not_found', field: 'id', detail: 'id: there is no such round' };

export const UNKNOWN_CURSOR: Problem = {
  code: 'unknown_cursor',
  field: 'after',
  detail:
    'after: this feed has no such place. It is from time that a restore has lost, from another deployment, or mistyped',
};

export function fieldProblem(field: string, fault: string): Problem {
  return { code: 'invalid_request', field, detail: `${field}: ${fault}` };
}

export const NO_MORE_ACTIONS: Problem = { code: 'round_ended', detail: 'the round takes no more actions' };

export function stepConflict(step: number, currentStep: number): Problem {
  return { code: 'step_conflict', field: 'step', detail: `step: is ${step}, but the round is at step ${currentStep}` };
}

/** RFC 9457. */
export const ProblemDocument = Problem.extend({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  answer: SignedAnswer.optional().describe('Only for a bet or a move that was signed'),
}).meta({
  id: 'Problem',
});
export type ProblemDocument = z.infer<typeof ProblemDocument>;
