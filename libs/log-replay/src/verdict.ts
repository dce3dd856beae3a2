/** What both reports open with: the verdict, and in plain words what it rests on. */
import type { ReplayReport, SaltProof } from '@croupier/audit';
import { counted, figures } from './words.js';

export function verdictOf({ ok, findingCount }: ReplayReport): string {
  return ok ? 'OK: no findings' : `FAILED: ${counted(findingCount, 'finding')}`;
}

const rounds = (count: number) => counted(count, 'round');

/** Each gives what it has to say, if anything. */
const GROUNDS: ((report: ReplayReport) => string | string[] | false | null)[] = [
  ({ log }) =>
    log &&
    (log.keyPinned
      ? `The log's key is ${log.key}, which you pinned.`
      : `The log's key is ${log.key}, which was taken from the log itself. Give --key to pin a key that you know.`),
  ({ shards }) =>
    shards.length > 1 &&
    `Its checkpoint commits to ${counted(shards.length, 'shard')}, each of which was held to its own checkpoints.`,
  witnessGround,
  ({ restores }) =>
    restores.map(
      ({ from, size }) =>
        `The house says that it lost writes. Whatever ${from} held after its first ${size} events is not in this log.`,
    ),
  ({ log }) =>
    log &&
    (log.from > 0
      ? `The replay is partial: balances, seeds and rounds from before event ${log.from} were taken on trust.`
      : 'The replay began at the first event of the log.'),
  ({ skipped }) =>
    skipped > 0 && `${skipped} events had been replayed before, and were only held against their checkpoints.`,
  ({ verified, rounds: all }) =>
    `Verified against a revealed seed or hash: ${figures.format(verified)} of ${rounds(all)}.`,
  ({ signed }) => `Signed by the player, bet and moves: ${rounds(signed)}.`,
  ({ seededUnsigned: count }) =>
    count > 0 &&
    `On a player's own seed, but unsigned: ${rounds(count)}. Only the house says that the player sent the seed, bet and moves.`,
  ({ houseSeeded: count }) =>
    count > 0 &&
    `House-seeded, and so not verified: ${rounds(count)}. The results match the seeds, but the house chose both seeds.`,
  ({ unattributed: count }) =>
    count > 0 &&
    `Counted as verified, but perhaps house-seeded: ${rounds(count)}. A new replay from the first event, with no saved state, tells which.`,
  ({ awaitingReveal: count }) =>
    count > 0 &&
    `Awaiting the reveal of a seed or hash: ${rounds(count)}. Until then the house could have made up the results.`,
  ({ inPlay }) => inPlay > 0 && `Still in play, and not yet known to be paid: ${rounds(inPlay)}.`,
  ({ oneSided: count }) =>
    count > 0 && `At a table, and in only one of the two shards' logs that must have them: ${rounds(count)}.`,
  ({ interrupted }) =>
    interrupted > 0 &&
    `The house ended ${rounds(interrupted)} early, by the idle rule. Its reasons were taken on trust.`,
  ({ terms: { unannounced: count } }) =>
    count > 0 && `Staked before any announcement of their terms, which were taken on trust: ${rounds(count)}.`,
  saltGrounds,
  biasGround,
];

export function groundsOf(report: ReplayReport): string[] {
  return GROUNDS.flatMap((ground) => ground(report)).filter((ground) => typeof ground === 'string');
}

function witnessGround({ log, witnessed }: ReplayReport): string | null {
  if (!log) return null;
  if (!witnessed)
    return 'No witness was checked, so others may have been shown another log. Give --policy to name witnesses that you trust.';
  if (witnessed.until === null) return 'No quorum of your witnesses has cosigned any of the log.';
  const names = witnessed.witnesses.filter(({ size }) => size > 0).map(({ name }) => name);
  return `Cosigned by a quorum of your witnesses (${names.join(', ')}): ${figures.format(witnessed.size)} of ${counted(log.size, 'event')}, until ${witnessed.until}.`;
}

const SALT_DOUBTS: [SaltProof, string][] = [
  ['unproved', 'the salt is unproved, so the house could have searched for it'],
  ['late', 'logged after the salt was public, so the house could have searched for the chain'],
  ['unwitnessed', 'not cosigned before the salt was public, so the house could have searched for the chain'],
  ['overdue', 'the salt is public and was not set, so the house could be holding the chain back'],
];

function saltGrounds({ chains }: ReplayReport): string[] {
  return SALT_DOUBTS.flatMap(([proof, doubt]) => {
    const some = chains.filter(({ saltProof }) => saltProof === proof);
    const played = some.reduce((sum, chain) => sum + chain.played, 0);
    return some.length > 0 ? `${counted(some.length, 'chain')}, with ${rounds(played)} played: ${doubt}.` : [];
  });
}

function biasGround({ bias }: ReplayReport): string {
  const falseAlarm = bias.reduce((total, test) => total + test.falseAlarm, 0);
  if (falseAlarm === 0) return 'The tests for bias towards the house had nothing to test.';
  const failed = bias.filter(({ ok }) => !ok).length;
  const result =
    failed === 0 ? 'No test for bias towards the house' : `${failed} of the tests for bias towards the house`;
  return `${result} failed. An honest house with these players fails one with a chance of at most ${oddsOf(falseAlarm)}.`;
}

const roundedDown = new Intl.NumberFormat('en', {
  notation: 'compact',
  compactDisplay: 'long',
  maximumSignificantDigits: 2,
  roundingMode: 'floor',
});

export function oddsOf(chance: number): string {
  return `1 in ${roundedDown.format(Math.round(1 / chance))}`;
}
