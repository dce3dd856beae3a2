import type { MessageOf, WalletMessage } from '@croupier/contracts';
import type { Wallets } from './wallets.js';

type Keyed = MessageOf<'make-transfer.v1' | 'change-control.v1' | 'place-bet.v1'>;

function idOf(message: Keyed): string {
  if ('transfer' in message) return message.transfer.transferId;
  return 'change' in message ? message.change.changeId : message.roundId;
}

/** The ids under which the wallet may have stored an event about this message. */
export function idsOf(message: WalletMessage): string[] {
  switch (message.type) {
    case 'make-transfer.v1':
    case 'change-control.v1':
    case 'place-bet.v1':
      return message.quoted ? [idOf(message), message.quoted.id] : [idOf(message)];
    case 'change-rates.v1':
    case 'change-shard.v1':
      return [message.change.changeId];
    case 'change-brand.v1':
      return [message.change.changeId, ...(message.profile ? [message.profile.changeId] : [])];
    case 'call-ended.v1':
      return [message.callId, ...(message.roundId === undefined ? [] : [message.roundId])];
    case 'round-played.v1':
    case 'add-stake.v1':
    case 'nonce-refused.v1':
      return [message.roundId];
    case 'grant-free-rounds.v1':
    case 'end-free-rounds.v1':
      return [];
  }
}

/**
 * A repeat of a request that is stored under its key's quoted spelling takes that id. Where both spellings are stored, as
 * two requests, each keeps its own.
 */
export function underFirstId(wallets: Wallets, message: WalletMessage): WalletMessage {
  if (!('quoted' in message) || !message.quoted) return message;
  const { id, wasSent } = message.quoted;
  const isStored = (each: string) => (wallets.answerTo(each) ?? wallets.changeOf(each)) !== undefined;
  if (!isStored(id) || (!wasSent && isStored(idOf(message)))) return message;
  if ('transfer' in message) return { ...message, transfer: { ...message.transfer, transferId: id } };
  return 'change' in message
    ? { ...message, change: { ...message.change, changeId: id } }
    : { ...message, roundId: id };
}
