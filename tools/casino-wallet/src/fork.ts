import { ROOT } from '@croupier/cluster';
import { type BirpcReturn, createBirpc } from 'birpc';
import { fork } from 'node:child_process';
import { join } from 'node:path';
import type { CasinoOptions, CasinoWallet } from './casino-wallet.js';

export interface ForkedCasinoWallet {
  readonly settings: CasinoWallet['settings'];
  readonly pid: number | undefined;
  /** The wallet's methods, each of which gives a promise. */
  readonly control: BirpcReturn<Omit<CasinoWallet, 'settings' | 'close'>>;
  close(): Promise<void>;
}

/** So that the wallet's work and the load's do not wait for each other. It runs the built bundle. */
export async function forkCasinoWallet(options: CasinoOptions = {}): Promise<ForkedCasinoWallet> {
  const child = fork(join(ROOT, 'tools/casino-wallet/dist/main.js'), [JSON.stringify(options)], {
    execArgv: [],
    serialization: 'advanced',
  });
  const exited = new Promise((resolve) => child.once('exit', resolve));
  const ended = new Error("the casino's wallet has ended");
  const settings = await new Promise<CasinoWallet['settings']>((resolve, reject) => {
    child.once('message', resolve).on('error', reject);
    void exited.then(() => reject(ended));
  });
  const control: ForkedCasinoWallet['control'] = createBirpc(
    {},
    {
      post: (message: object) => child.send(message),
      on: (listener) => void child.on('message', listener),
      timeout: -1,
    },
  );
  void exited.then(() => control.$close(ended));
  return {
    settings,
    pid: child.pid,
    control,
    async close() {
      child.kill();
      await exited;
    },
  };
}
