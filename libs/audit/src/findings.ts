import type { BiasTest } from './bias/tests.js';

export type FindingCode =
  | 'signature_invalid'
  | 'signature_forged'
  | 'log_broken'
  | 'checkpoint_mismatch'
  | 'log_rewritten'
  | 'export_incomplete'
  | 'unwitnessed'
  | 'shard_missing'
  | 'player_split'
  | 'source_changed'
  | 'malformed_event'
  | 'stream_broken'
  | 'balance_mismatch'
  | 'request_repeated'
  | 'sequence_broken'
  | 'commitment_broken'
  | 'chain_broken'
  | 'nonce_broken'
  | 'early_reveal'
  | 'round_incomplete'
  | 'terms_changed'
  | 'terms_unannounced'
  | 'control_ignored'
  | 'free_rounds_broken'
  | 'rules_broken'
  | 'bytes_mismatch'
  | 'settlement_mismatch'
  | `${BiasTest}_biased`
  | 'return_deviates';

export interface Finding {
  readonly code: FindingCode;
  readonly message: string;
  readonly roundId?: string;
  readonly playerId?: string;
  /** Where in the input it was seen, in the words of whoever fed the replay. */
  readonly at?: string;
}

/** An event and where it was read. */
export interface Seen<Event> {
  readonly event: Event;
  readonly at: string;
}

/** The input is not a log, or not one that can be checked as asked. That is neither a pass nor a finding. */
export class UnusableLogError extends Error {}

const MAX_LISTED = 1_000;
const places = new Intl.Collator('en', { numeric: true });

/** In order of place, with those about the whole log last. */
export function byPlace(a: Finding, b: Finding): number {
  const placed = Number(a.at === undefined) - Number(b.at === undefined) || places.compare(a.at ?? '', b.at ?? '');
  return placed || places.compare(`${a.code} ${a.message}`, `${b.code} ${b.message}`);
}

/** Counts all findings and keeps the earliest, in whatever order they come. */
export class Findings {
  #kept: Finding[];
  total: number;

  constructor({ listed, total }: { listed: readonly Finding[]; total: number } = { listed: [], total: 0 }) {
    [this.#kept, this.total] = [[...listed], total];
  }

  add(finding: Finding): void {
    this.total++;
    if (this.#kept.push(finding) === 4 * MAX_LISTED) this.#kept = this.listed;
  }

  get listed(): Finding[] {
    return this.#kept.toSorted(byPlace).slice(0, MAX_LISTED);
  }
}

const MAX_SHOWN_LENGTH = 200;

export function show(value: unknown): string {
  return value === undefined ? 'missing' : JSON.stringify(value).slice(0, MAX_SHOWN_LENGTH);
}
