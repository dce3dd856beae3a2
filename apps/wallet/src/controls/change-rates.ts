import { HOUSE_STREAM, type MessageOf, type RatesRecord } from '@croupier/contracts';
import { answer, type Outgoing, refuse } from '@croupier/messaging';
import { dequal } from 'dequal/lite';
import { KEY_REUSED } from '../ledger/refusals.js';
import type { Wallets } from '../ledger/wallets.js';

export function changeRates(wallets: Wallets, { change, replyTo }: MessageOf<'change-rates.v1'>): Outgoing[] {
  const { type, data, time } =
    wallets.changeOf(change.changeId) ??
    wallets.record(HOUSE_STREAM, { type: 'croupier.rates.changed.v1', data: change });
  const isSame = type === 'croupier.rates.changed.v1' && data.base === change.base && dequal(data.rates, change.rates);
  return isSame
    ? answer(replyTo, { ...data, changedAt: data.madeAt ?? time } satisfies RatesRecord)
    : refuse(replyTo, KEY_REUSED);
}
