import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** Linux counts in hundredths of a second. */
const MICROS_A_TICK = 10_000;

const SAMPLE_EVERY_MS = 1_000;

type Pids = Record<string, number | undefined>;

/** Samples until the returned function is called, which gives each one's microseconds a second over about the last `seconds`. */
export function watchCpu(pids: Pids): (seconds: number) => Record<string, number> {
  const sample = () => ({ atMs: performance.now(), micros: cpuMicros(pids) });
  const samples = [sample()];
  const timer = setInterval(() => samples.push(sample()), SAMPLE_EVERY_MS);
  return (seconds) => {
    clearInterval(timer);
    const last = sample();
    const first = samples.findLast(({ atMs }) => atMs <= last.atMs - seconds * 1_000) ?? samples[0] ?? last;
    const rateOf = (name: string, micros: number) =>
      (1_000 * (micros - (first.micros[name] ?? 0))) / (last.atMs - first.atMs);
    return Object.fromEntries(Object.entries(last.micros).map(([name, micros]) => [name, rateOf(name, micros)]));
  };
}

/** The processor time so far of each process with its children, in microseconds. Only Linux gives any. */
function cpuMicros(pids: Pids): Record<string, number> {
  if (!existsSync('/proc/self/stat')) return {};
  const all = readdirSync('/proc').filter(Number).flatMap(readStat);
  const withChildren = (pid: number | undefined) =>
    all.filter((each) => each.pid === pid || each.parent === pid).reduce((sum, { micros }) => sum + micros, 0);
  return Object.fromEntries(Object.entries(pids).map(([name, pid]) => [name, withChildren(pid)]));
}

/** See proc_pid_stat(5). The four times are the process's own and those of its children that have ended. */
function readStat(pid: string): { pid: number; parent: number; micros: number }[] {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ')
      .map(Number);
    const ticks = fields.slice(11, 15).reduce((sum, each) => sum + each);
    return [{ pid: Number(pid), parent: fields[1] ?? 0, micros: ticks * MICROS_A_TICK }];
  } catch {
    return [];
  }
}
