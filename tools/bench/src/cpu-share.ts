/** Holds processes to a share of a core, by Linux's control groups. It makes groups of its own, and removes them. */
import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Short, so that a held process runs often and briefly, as on a slow machine. */
const PERIOD_MICROS = 25_000;

export const DEFAULT_CGROUP = existsSync('/sys/fs/cgroup/cpu') ? '/sys/fs/cgroup/cpu' : '/sys/fs/cgroup';

export class CpuShare {
  readonly #folder: string;

  /** The process's children join it: those that it has, and those that it starts later. */
  constructor(parent: string, name: string, pid: number | undefined) {
    this.#folder = join(parent, `croupier-bench-${process.pid}-${name}`);
    mkdirSync(this.#folder);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    for (const each of [String(pid), ...children].filter((id) => existsSync(`/proc/${id}`)))
      this.#set('cgroup.procs', each);
  }

  /** Without a share, it lets go. */
  hold(cores?: number): void {
    const quota = cores === undefined ? undefined : Math.round(cores * PERIOD_MICROS);
    if (existsSync(join(this.#folder, 'cpu.max'))) return this.#set('cpu.max', `${quota ?? 'max'} ${PERIOD_MICROS}`);
    this.#set('cpu.cfs_period_us', String(PERIOD_MICROS));
    this.#set('cpu.cfs_quota_us', String(quota ?? -1));
  }

  /** Gives the function that says in what share of the time since then the limit was reached. */
  watch(): () => number {
    const read = () => {
      const stat = readFileSync(join(this.#folder, 'cpu.stat'), 'utf8');
      return { heldPeriods: Number(/nr_throttled (\d+)/.exec(stat)?.[1]), atMs: performance.now() };
    };
    const first = read();
    return () => {
      const last = read();
      return ((last.heldPeriods - first.heldPeriods) * PERIOD_MICROS) / (1_000 * (last.atMs - first.atMs));
    };
  }

  /** Once its processes have ended. */
  remove(): void {
    rmdirSync(this.#folder);
  }

  #set(file: string, value: string): void {
    writeFileSync(join(this.#folder, file), value);
  }
}
