// For --import. SIGUSR2 blocks the main thread, as an endless loop would, until the file named in UNBLOCK exists.
import { existsSync, writeSync } from 'node:fs';

process.on('SIGUSR2', () => {
  writeSync(1, 'the main thread is blocked\n');
  while (!existsSync(process.env.UNBLOCK)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
});
