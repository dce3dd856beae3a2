import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const SAMPLE_EVERY_MS = 1_000;

type MiB = Record<string, number>;

/**
 * Samples resident memory until the returned function is called, which gives each process's peak: in all, and in each
 * third of that time. PostgreSQL is left out, being many processes that share their memory.
 */
export function watchMemory(pids: Record<string, number | undefined>): () => { peaks: MiB; thirds: MiB[] } {
  const watched = Object.entries(pids).filter(([name]) => name !== 'postgres');
  const samples: Map<number | undefined, number>[] = [];
  const sample = async () => {
    const { stdout } = await promisify(execFile)('ps', ['-o', 'pid=,rss=', '-p', watched.map(([, pid]) => pid).join()]);
    samples.push(new Map([...stdout.matchAll(/(\d+) +(\d+)/g)].map(([, pid, kib]) => [Number(pid), Number(kib)])));
  };
  const peaksOf = (some: typeof samples): MiB =>
    Object.fromEntries(
      watched.map(([name, pid]) => [name, Math.round(Math.max(0, ...some.map((each) => each.get(pid) ?? 0)) / 1024)]),
    );
  const timer = setInterval(() => void sample(), SAMPLE_EVERY_MS);
  return () => {
    clearInterval(timer);
    const third = samples.length / 3;
    return {
      peaks: peaksOf(samples),
      thirds: [0, 1, 2].map((i) => peaksOf(samples.slice(i * third, (i + 1) * third))),
    };
  };
}
