/** Checks that a receipt's events are in a signed log, and that witnesses were shown that same log. */
import { AnchorLine, placeOf, type Receipt, TABLES_KEY, topLeavesOf } from '@croupier/contracts';
import {
  describeRestore,
  type DrandCheck,
  fromBase64,
  keyFor,
  NoteKey,
  openCheckpoint,
  provesInclusion,
  readCheckpoint,
  restoresOf,
  type TreeHead,
  type WitnessPolicy,
} from '@croupier/fairness';
import { openAnchor } from '../log/anchor.js';
import { eventsVouchedFor, timeOf } from '../log/cosigned.js';
import { type Check, checked, type LogChecks, mismatch, ok, unchecked } from './checks.js';

/** Whom the reader trusts. `key` goes before the policy's logs. */
export interface Trust {
  readonly key?: NoteKey;
  readonly policy?: WitnessPolicy;
  /** Without it, a salt from drand is left unchecked. */
  readonly isDrandSignature?: DrandCheck;
}

const keysOf = ({ key, policy }: Trust) => (key ? [key] : (policy?.logs ?? []));

export function checkSignatures(receipt: Receipt, trust: Trust): Pick<LogChecks, 'log' | 'witnesses'> {
  const log = checkLog(receipt, keysOf(trust));
  return trust.policy ? { log, witnesses: checkWitnesses(receipt, trust.policy) } : { log };
}

export function anchorIn({ anchor }: Receipt): AnchorLine | undefined {
  try {
    return anchor && AnchorLine.parse(JSON.parse(anchor.line));
  } catch {
    return undefined;
  }
}

export function notesOnSignatures(receipt: Receipt, trust: Trust): string[] {
  const { checkpoint, cosigned } = receipt;
  const origins = [checkpoint, anchorIn(receipt)].map((head) => readCheckpoint(head?.note ?? '')?.origin ?? '');
  return [
    keysOf(trust).length === 0 &&
      "the signer's key was taken from the receipt itself; compare it with one that you know",
    cosigned && !trust.policy && 'the receipt has cosignatures, which only a policy of trusted witnesses can check',
    ...origins.flatMap(restoresOf).map(describeRestore),
  ].filter((note) => typeof note === 'string');
}

function checkLog(receipt: Receipt, pinned: readonly NoteKey[]): Check {
  const {
    checkpoint: { note, key: claimed },
    anchor,
    events,
  } = receipt;
  const trusted = pinned.length > 0 ? pinned : [NoteKey.parse(claimed) ?? []].flat();
  const head = readCheckpoint(note);
  const key = head && trusted.map((each) => keyFor(head, each)).find((each) => each && openCheckpoint(note, each));
  if (!head || !key) return mismatch(describeUnsigned(note, trusted));
  const fault =
    inclusionFault(
      events.filter(({ shard }) => shard === undefined),
      head,
    ) ?? shardFault(receipt, head);
  const through = anchor ? `, by way of its anchor at ${anchor.index}` : '';
  return checked(
    fault,
    `all ${events.length} events are in the log of ${head.size} that ${key.toString()} signed${through}`,
  );
}

function inclusionFault(leaves: Receipt['events'], head: TreeHead): string | undefined {
  for (const [i, { index, line, proof, shard }] of leaves.entries()) {
    const hashes = proof.flatMap((hash) => fromBase64(hash) ?? []);
    const name = shard === undefined ? `event ${index}` : `event ${index} of shard ${shard}`;
    if (index <= (leaves[i - 1]?.index ?? -1)) return `${name} is out of the log's order`;
    if (!provesInclusion(hashes, line, index, head)) return `${name} is not in the log that was signed`;
  }
  return undefined;
}

function shardFault(receipt: Receipt, top: TreeHead): string | undefined {
  const ofShard = receipt.events.filter(({ shard }) => shard !== undefined);
  if (!receipt.anchor) return ofShard.length > 0 ? 'the receipt has events of another shard, and no anchor' : undefined;
  const anchor = anchorIn(receipt);
  const head = anchor && openAnchor(anchor);
  if (!head) return 'the anchor does not hold a checkpoint that its shard has signed';
  if (inclusionFault([receipt.anchor], top) !== undefined) return 'the anchor is not in the log that was signed';
  // Order is known only within one log, so no two events that are held against each other's order may be in two.
  const stray = receipt.events.find(
    ({ line, shard }) => shard !== (placeOf(line)?.key === TABLES_KEY ? undefined : anchor.shard),
  );
  return stray ? `event ${stray.index} is in another shard's log than it should be` : inclusionFault(ofShard, head);
}

function describeUnsigned(note: string, trusted: readonly NoteKey[]): string {
  for (const { name, publicKey } of trusted) {
    const restore = restoresOf(name).find(({ from }) => openCheckpoint(note, new NoteKey(from, publicKey)));
    if (restore) return `the house did sign this checkpoint, but its log no longer has it: ${describeRestore(restore)}`;
  }
  return `the checkpoint is not signed by ${trusted.join(' or ') || 'a valid key'}`;
}

function checkWitnesses(receipt: Receipt, policy: WitnessPolicy): Check {
  const { checkpoint, cosigned } = receipt;
  if (policy.isQuorum([])) return unchecked('the policy asks for no witness');
  const cosignatures = cosigned ? policy.cosignaturesOn(cosigned.note) : [];
  const names = cosignatures.map(({ witness }) => witness.name).join(', ');
  const seconds = policy.quorumSeconds(cosignatures);
  if (!cosigned || seconds === undefined) {
    const who = names === '' ? 'no witness of the policy has cosigned' : `only ${names} cosigned, which is no quorum`;
    return mismatch(`${who}; fetch the receipt again later, and if this stays, the witnesses may have another log`);
  }
  const head = readCheckpoint(checkpoint.note);
  const size = head && eventsVouchedFor(cosigned, head);
  if (size === undefined) return mismatch(`${names} cosigned a log that is not shown to agree with the receipt's`);
  const beyond = topLeavesOf(receipt).find(({ index }) => index >= size);
  if (beyond) return mismatch(`${names} cosigned only ${size} events, which do not reach event ${beyond.index}`);
  return ok(`${names} had cosigned a log with these events by ${timeOf(seconds)}`);
}
