/** The wallet in a process of its own, which `forkCasinoWallet` starts and controls. It ends with its parent. */
import { createBirpc } from 'birpc';
import { type CasinoOptions, CasinoWallet } from './casino-wallet.js';

process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole group, and the parent may still want the books.
process.on('SIGINT', () => undefined);

const wallet = await CasinoWallet.start(JSON.parse(process.argv[2] ?? '{}') as CasinoOptions);
createBirpc(wallet, {
  post: (message: object) => process.send?.(message),
  on: (listener) => void process.on('message', listener),
  bind: 'functions',
});
process.send?.(wallet.settings);
