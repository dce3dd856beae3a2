export type FindingCode =
  | 'malformed_event'
  | 'stream_broken'
  | 'export_incomplete'
  | 'balance_mismatch'
  | 'request_repeated'
  | 'sequence_broken'
  | 'commitment_broken'
  | 'nonce_broken'
  | 'early_reveal'
  | 'round_incomplete'
  | 'terms_changed'
  | 'rules_broken'
  | 'bytes_mismatch'
  | 'settlement_mismatch';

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

const MAX_FINDINGS = 1_000;

export class Findings {
  readonly listed: Finding[] = [];
  readonly faultyRounds = new Set<string>();
  total = 0;

  add(finding: Finding): void {
    this.total++;
    if (finding.roundId !== undefined) this.faultyRounds.add(finding.roundId);
    if (this.listed.length < MAX_FINDINGS) this.listed.push(finding);
  }
}

const MAX_SHOWN_LENGTH = 200;

export function show(value: unknown): string {
  return value === undefined ? 'missing' : JSON.stringify(value).slice(0, MAX_SHOWN_LENGTH);
}
