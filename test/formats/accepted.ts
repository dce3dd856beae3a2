/** Changes that the comparison reports, and that break no client of an earlier format. Each needs its reason. */
export const ACCEPTED = [
  // Only a cursor that is not of its feed gets this, and such a cursor used to skip records in silence.
  /^add .* code enum \d+: "unknown_cursor"$/,
  // Only a bet that names its terms gets this.
  /^add .* code enum \d+: "terms_changed"$/,
  // Only a signed bet gets this, or ends for this reason.
  /^add .* enum \d+: "seeds_changed"$/,
  // Only the control `profile` has such a value, and only once the operator has set one.
  /^add .* (old|new|value) anyOf .*: \{.*"market"/,
  // A feed's pattern still takes every cursor that it took. The test reads on from the stored ones.
  /^replace paths \/v1\/(settlements|ledger|transfers|controls\/changes|audit\/findings) get parameters \d schema pattern:/,
  // Only a bet that names free rounds, a request for a new brand, or a player of a brand's own wallet gets these.
  /^add .* code enum \d+: "(free_rounds_unavailable|brand_exists|wallet_refused|wallet_unavailable)"$/,
  // Only a brand with its own wallet has such entries, and the default brand cannot have one.
  /^add .* kind enum \d+: "wallet(Debit|Credit)"$/,
  // Only a player's key in a new brand, or the name of a new brand's control, is longer than before.
  /^replace .* (subject|playerId|partitionkey) maxLength: 170$/,
  /^replace .* control pattern: "\^\[\\\\w\/-\]\{1,160\}\$"$/,
  // The limits that the server has always held an Idempotency-Key to, now stated.
  /^add paths \S+ post parameters \d schema (minLength: 1|maxLength: 512|pattern: "\^\(\[ -~\]\{1,255\}\|.*)$/,
  // These lists still take a cursor of digits, which is all that they took.
  /^replace paths \/v1\/rounds get parameters 0 schema pattern:/,
  /^(remove|add) paths \/v1\/reports\/activity get parameters 5 schema (pattern: "\^\\\\d\{1,15\}\$"|minLength: 1|maxLength: 170)$/,
  // This cursor may be longer than before.
  /^replace paths \/v1\/reports\/trial-balance get parameters 2 schema maxLength: 170$/,
  // It marks a route that a brand's key cannot call, and no earlier key is a brand's.
  /^add paths \S+ \w+ x-whole-deployment: true$/,
  // Both say what OpenAPI assumes without them.
  /^add (servers 0: \{"url":"\/"\}|security: \[\])$/,
];
