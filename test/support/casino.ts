import { type CasinoOptions, CasinoWallet } from '@croupier/casino-wallet';

/** Call it once in a file. It gives a way to start casinos' wallets, which are closed after the file's last test. */
export function useCasinos() {
  const started: CasinoWallet[] = [];
  afterAll(() => Promise.all(started.map((casino) => casino.close())));
  return async (options?: CasinoOptions) => {
    const casino = await CasinoWallet.start(options);
    started.push(casino);
    return casino;
  };
}

/** What Croupier signs its calls with. */
export const secretOf = ({ settings }: Pick<CasinoWallet, 'settings'>) =>
  'secret' in settings ? settings.secret : settings.privateKey;
