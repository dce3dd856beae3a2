import { forkCasinoWallet, type ForkedCasinoWallet } from '@croupier/casino-wallet';
import { type Casino, untilAnswered } from '../play/casino.js';
import { BRAND, FUNDS } from '../play/player.js';

const TIMEOUT_MS = 3_000;

/** Shares of all calls, all through the run. A late answer comes after its caller has given up. */
const MISHAPS = {
  ...{ timeOut: 0.003, failBefore: 0.01, failAfter: 0.01, dropAfter: 0.01, answerLate: 0.003, applyLate: 0.003 },
  lateMs: TIMEOUT_MS + 2_000,
};

/** A brand whose own wallet keeps only cents, and is never quite well. */
export class OwnWallet {
  private constructor(private readonly wallet: ForkedCasinoWallet) {}

  static async start(casino: Casino, options: { protocol: 'softswiss' | 'hub88'; seed: string }): Promise<OwnWallet> {
    const wallet = await forkCasinoWallet({ ...options, decimals: 2, openingBalance: FUNDS });
    const body = { id: BRAND, name: 'Casino', wallet: { ...wallet.settings, timeoutMs: TIMEOUT_MS } };
    const made = await untilAnswered(casino, { path: 'brands', body, key: BRAND });
    if (made.status !== 201) throw new Error(`the brand was refused: ${JSON.stringify(made.body)}`);
    await wallet.control.setFaults(MISHAPS);
    return new OwnWallet(wallet);
  }

  get books(): Pick<ForkedCasinoWallet['control'], 'balances' | 'openRounds' | 'counts'> {
    return this.wallet.control;
  }

  restart(downMs: number): Promise<void> {
    return this.wallet.control.restart(downMs);
  }

  async whileSilent(lasting: Promise<unknown>): Promise<void> {
    await this.wallet.control.setFaults({ silent: true });
    await lasting;
    await this.wallet.control.setFaults(MISHAPS);
  }

  close(): Promise<void> {
    return this.wallet.close();
  }
}
