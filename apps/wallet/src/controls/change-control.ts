import {
  type ChangeRecord,
  type ControlChanged,
  CONTROLS,
  type ControlValue,
  isPlayerLimit,
  latest,
  type MessageOf,
  ownerOf,
  playerWithKey,
  scopeOf,
  streamOf,
} from '@croupier/contracts';
import { answer, type Outgoing, refuse } from '@croupier/messaging';
import { unitsOf } from '@croupier/money';
import { dequal } from 'dequal/lite';
import { KEY_REUSED } from '../ledger/refusals.js';
import type { Wallets } from '../ledger/wallets.js';

const LOOSENING_WAIT_MS = 24 * 3_600_000;

export function changeControl(
  wallets: Wallets,
  { playerId, change, replyTo }: MessageOf<'change-control.v1'>,
): Outgoing[] {
  const owner = streamOf(playerId);
  const { value, ...asked } = change;
  const { control, changeId } = asked;
  const earlier = wallets.changeOf(changeId);
  if (earlier) {
    // A revocation's value is the time that it was sent, which a retry cannot repeat.
    const isSame =
      earlier.type === 'croupier.control.changed.v1' &&
      earlier.data.control === control &&
      (control === CONTROLS.tokensRevokedAt || dequal(earlier.data.new, value));
    return isSame ? answer(replyTo, showChange(earlier)) : refuse(replyTo, KEY_REUSED);
  }

  const { controls, events } = wallets;
  const old = controls.valueOf(owner, control);
  const goesBack = typeof old === 'string' && typeof value === 'string' && value < old;
  // An exclusion only ever grows, so this refusal holds for a repeat without being stored.
  if (control === CONTROLS.excludedUntil && goesBack) {
    return refuse(replyTo, {
      code: 'self_excluded',
      field: 'until',
      detail: `until: the exclusion runs to ${old}, and cannot be shortened`,
    });
  }
  // The wait counts from the event's own date, which may be ahead of the clock: an earlier `effectiveAt` means no wait.
  const waits = isPlayerLimit(control) && loosens(old, value);
  const effectiveAt = waits ? after(events.nextTimeOf(owner), LOOSENING_WAIT_MS) : events.now;
  // Each revocation is later than the last, whatever the clock says, and so ends the tokens that were made between them.
  const isRevokedAgain = control === CONTROLS.tokensRevokedAt && typeof old === 'string' && typeof value === 'string';
  const data = { ...asked, old, new: isRevokedAgain ? latest(value, after(old, 1)) : value, effectiveAt };
  return answer(replyTo, showChange(wallets.record(owner, { type: 'croupier.control.changed.v1', data })));
}

function after(time: string, ms: number): string {
  return new Date(Date.parse(time) + ms).toISOString();
}

function loosens(old: ControlValue, value: ControlValue): boolean {
  return typeof old === 'string' && (typeof value !== 'string' || unitsOf(value) > unitsOf(old));
}

export function showChange({ subject, time, data }: ControlChanged): ChangeRecord {
  const { madeAt = time, ...change } = data;
  const owner = ownerOf(subject);
  const { brand = null, control } = scopeOf(data.control);
  return {
    ...change,
    ...(owner === null ? { brand, playerId: null, control } : playerWithKey(owner)),
    changedAt: madeAt,
  };
}
