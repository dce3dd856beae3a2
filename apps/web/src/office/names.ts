/** What staff call the things that the API names. */
import type { FindingCode } from '@croupier/audit';
import type { LedgerEntry, Round, StaffRole, WalletCall } from '@croupier/contracts';
import { entryOf } from '../games/catalog.js';
import { UNSETTLED } from '../history/rounds-table.js';
import { msg } from '../language/messages.js';
import { words } from '../ui/format.js';

export const STATUSES: Record<Round['status'], string> = {
  ...UNSETTLED,
  settled: msg('round|Settled'),
};

export const END_REASONS: Record<NonNullable<Round['endReason']>, string> = {
  completed: msg('end reason|completed'),
  capped: msg('end reason|capped'),
  idle: msg('end reason|idle'),
  exposure: msg('end reason|exposure'),
  outage: msg('end reason|outage'),
  late: msg('end reason|late'),
  full: msg('end reason|full'),
  seeds_changed: msg('end reason|seeds changed'),
};

export const ENTRY_KINDS: Record<LedgerEntry['kind'], string> = {
  deposit: msg('entry|Deposit'),
  withdrawal: msg('entry|Withdrawal'),
  credit: msg('entry|Credit'),
  debit: msg('entry|Debit'),
  stake: msg('entry|Stake'),
  settlement: msg('entry|Settlement'),
  void: msg('entry|Void'),
  walletDebit: msg('entry|From the wallet'),
  walletCredit: msg('entry|To the wallet'),
};

export const CALL_KINDS: Record<WalletCall['kind'], string> = {
  debit: msg('wallet call|Debit'),
  credit: msg('wallet call|Credit'),
  rollback: msg('wallet call|Rollback'),
  close: msg('wallet call|End of a round'),
};

export const ROLES: Record<StaffRole, string> = {
  operator: msg('Operator'),
  support: msg('Support'),
  auditor: msg('Auditor'),
};

export const nameOfGame = (id: string) => entryOf(id).name;

/** A newer server may send a name that is not in the map. */
function namer<Name extends string>(names: Record<Name, string>): (name: string) => string {
  const known = new Map<string, string>(Object.entries(names));
  return (name) => known.get(name) ?? words(name);
}

export const nameOfMove = namer({
  call: msg('move|Call'),
  cashout: msg('move|Cashout'),
  double: msg('move|Double'),
  draw: msg('move|Draw'),
  guess: msg('move|Guess'),
  hit: msg('move|Hit'),
  insurance: msg('move|Insurance'),
  pick: msg('move|Pick'),
  pump: msg('move|Pump'),
  reveal: msg('move|Reveal'),
  roll: msg('move|Roll'),
  skip: msg('move|Skip'),
  split: msg('move|Split'),
  stand: msg('move|Stand'),
  throw: msg('move|Throw'),
});

export const nameOfFinding = namer<FindingCode>({
  signature_invalid: msg('Signature invalid'),
  signature_forged: msg('Signature forged'),
  log_broken: msg('Log broken'),
  checkpoint_mismatch: msg('Checkpoint mismatch'),
  log_rewritten: msg('Log rewritten'),
  export_incomplete: msg('Export incomplete'),
  unwitnessed: msg('Not witnessed'),
  source_changed: msg('Source changed'),
  malformed_event: msg('Malformed event'),
  stream_broken: msg('Stream broken'),
  balance_mismatch: msg('Balance mismatch'),
  request_repeated: msg('Request repeated'),
  sequence_broken: msg('Sequence broken'),
  commitment_broken: msg('Commitment broken'),
  chain_broken: msg('Chain broken'),
  nonce_broken: msg('Nonce broken'),
  early_reveal: msg('Early reveal'),
  round_incomplete: msg('Round incomplete'),
  terms_changed: msg('Terms changed'),
  terms_unannounced: msg('Terms not announced'),
  control_ignored: msg('Limit or exclusion ignored'),
  rules_broken: msg('Rules broken'),
  bytes_mismatch: msg('Bytes mismatch'),
  settlement_mismatch: msg('Settlement mismatch'),
  return_deviates: msg('Return deviates'),
  refusals_biased: msg('Biased refusals'),
  voids_biased: msg('Biased voids'),
  interruptions_biased: msg('Biased interruptions'),
  outages_biased: msg('Biased outages'),
  free_rounds_broken: msg('Free rounds broken'),
  shard_missing: msg('Shard missing'),
  player_split: msg('A player is on two shards'),
  return_biased: msg("A player's return is too low"),
});
