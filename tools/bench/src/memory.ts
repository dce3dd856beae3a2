import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const SAMPLE_EVERY_MS = 1_000;

/** Samples resident memory until the returned function is called, which gives each process's peak in MiB. */
export function watchMemory(pids: Record<string, number | undefined>): () => Record<string, number> {
  const names = new Map(Object.entries(pids).map(([name, pid]) => [String(pid), name]));
  const peaks: Record<string, number> = Object.fromEntries(Object.keys(pids).map((name) => [name, 0]));
  const sample = async () => {
    const { stdout } = await promisify(execFile)('ps', ['-o', 'pid=,rss=', '-p', [...names.keys()].join(',')]);
    for (const [, pid = '', kib] of stdout.matchAll(/(\d+) +(\d+)/g)) {
      const name = names.get(pid);
      if (name !== undefined) peaks[name] = Math.max(peaks[name] ?? 0, Math.round(Number(kib) / 1024));
    }
  };
  const timer = setInterval(() => void sample(), SAMPLE_EVERY_MS);
  return () => {
    clearInterval(timer);
    return peaks;
  };
}
