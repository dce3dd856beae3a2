import { Settings } from '@croupier/settings';
import { randomUUID } from 'node:crypto';
import { HouseRepository } from '../../apps/wallet/src/house/house.repository.js';
import { handle } from '../../apps/wallet/src/ledger/handle.js';
import { LedgerRepository } from '../../apps/wallet/src/ledger/ledger.repository.js';
import { TermsRepository } from '../../apps/wallet/src/terms/terms.repository.js';

/** One batch of the wallet's own code, with a deposit for each of this many players. */
export async function depositFor(database, store, players, amount) {
  const settings = new Settings({});
  const currencies = settings.get('CROUPIER_CURRENCIES');
  const messages = Array.from({ length: players }, (_, i) => ({
    type: 'make-transfer.v1',
    playerId: `player ${i}`,
    transfer: { transferId: randomUUID(), reference: 'a', direction: 'deposit', amount, currency: 'USD' },
  }));
  const house = new HouseRepository(database, store);
  // None of these players has a brand's wallet to call.
  const ledger = new LedgerRepository(database, store, new TermsRepository(), house, undefined, undefined, settings);
  await ledger.change(messages, (wallets) => messages.map((message) => handle(wallets, message, currencies)));
}
