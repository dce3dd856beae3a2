import { WalletLinks } from '@croupier/brand-wallet';
import { Catalogue, readCurrency, readMoney } from '@croupier/catalogue';
import {
  type Balance,
  brandOf,
  isGuest,
  type Page,
  playerWithKey,
  Refusal,
  type Transfer,
  type TransferReceipt,
  type TransferRequest,
} from '@croupier/contracts';
import { type Currencies, formatAmount } from '@croupier/money';
import { Injectable } from '@nestjs/common';
import type { PlayerCaller } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { identify } from '../back-end/request-id.js';
import { Shards } from '../back-end/shards.service.js';
import { House } from '../house/house.service.js';

const noBalance = () =>
  new Refusal({ code: 'wallet_unavailable', detail: "the brand's wallet did not give the balance; ask again" });

@Injectable()
export class WalletService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly catalogue: Catalogue,
    private readonly house: House,
    private readonly shards: Shards,
    private readonly links: WalletLinks,
  ) {}

  /** What our ledger holds. */
  async balances(playerId: string): Promise<Page<Balance>> {
    const home = this.backEnd.of(await this.shards.lookUp(playerId));
    return { items: await home.query('wallet', 'balances', { playerId }), next: null };
  }

  /** With a brand's own wallet, what is available is there, and only the stakes in play are with us. */
  async ownBalances(player: PlayerCaller): Promise<Page<Balance>> {
    const { playerId, shard, currency, walletToken: token, game } = player;
    const items = await this.backEnd.of(shard).query('wallet', 'balances', { playerId });
    const link = isGuest(playerId) ? undefined : this.links.of(await this.house.brand(player.brand));
    if (!link || currency === undefined) return { items, next: null };

    const { decimals } = readCurrency(this.catalogue.currencies, currency);
    if (!link.admit()) throw noBalance();
    const answer = await link.balance({ playerId: playerWithKey(playerId).playerId, currency, token, game }, decimals);
    if (answer.outcome === 'refused') throw new Refusal(answer.problem);
    if (answer.outcome === 'unknown' || answer.walletBalance === undefined) throw noBalance();
    const inPlay = items.find((item) => item.currency === currency)?.inPlay ?? formatAmount(0n, decimals);
    return { items: [{ currency, available: answer.walletBalance, inPlay }], next: null };
  }

  async transfer(
    direction: Transfer['direction'],
    playerId: string,
    key: string,
    request: TransferRequest,
    why: Pick<Transfer, 'by' | 'reason'> = {},
  ): Promise<TransferReceipt> {
    await this.house.brand(brandOf(playerId), 'brand');
    if (this.house.hasOwnWallet(playerId))
      throw new Refusal({ code: 'forbidden', detail: "the player's money is in the brand's own wallet" });
    const { id: transferId, key: reference, quoted } = identify('transfer', playerId, key);
    const { amount, currency } = readMoney(
      await this.#currenciesFor(playerId, { direction, reference, ...request }),
      request,
    );
    const transfer = { transferId, reference, direction, amount, currency: currency.code, ...why };
    const home = this.backEnd.of(await this.shards.home(playerId));
    return home.command('wallet', { type: 'make-transfer.v1', playerId, transfer, quoted }, transferId);
  }

  /** A currency that the brand has withdrawn takes no new deposit, but what is held in it can still be paid out. */
  async #currenciesFor(
    playerId: string,
    { direction, reference, currency }: Pick<Transfer, 'direction' | 'reference' | 'currency'>,
  ): Promise<Currencies> {
    const offered = this.catalogue.currenciesOf(this.house.knownSelectionFor(playerId));
    if (offered.has(currency) || !this.catalogue.currencies.has(currency)) return offered;
    const home = this.backEnd.of(await this.shards.lookUp(playerId));
    const earlier =
      direction === 'deposit'
        ? (await home.query('wallet', 'transfers', { playerId, reference, limit: 1 })).records.map(({ item }) => item)
        : await home.query('wallet', 'balances', { playerId });
    return earlier.some((item) => item.currency === currency) ? this.catalogue.currencies : offered;
  }
}
