/** The sides of a comparison share two cores, and even an idle cluster takes some of them. So those that wait are frozen. */
import { answersOk, type Children } from '@croupier/cluster';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 500;
/** After a thaw, Kafka's groups form again. A member can look ready until it hears of that. */
const STEADY_POLLS = 8;
const MAX_POLLS = 240;

export interface Side {
  readonly port: number;
  readonly databaseUrl?: string;
  readonly publishes?: boolean;
  /** The names of its processes, PostgreSQL's aside. */
  readonly parts: readonly string[];
  /** Each answers with success while it is ready. */
  readonly probes: readonly string[];
}

/** Gives one side the machine, and waits until it is steady. */
export async function giveTurnTo(side: Side, sides: readonly Side[], children: Children): Promise<void> {
  for (const each of sides) {
    for (const part of each.parts) children.signal(part, each === side ? 'SIGCONT' : 'SIGSTOP');
  }
  for (let [polls, ready] = [0, 0]; ready < STEADY_POLLS; polls++) {
    if (polls === MAX_POLLS) throw new Error(`${side.parts.join(', ')} did not become ready again`);
    ready = (await Promise.all(side.probes.map(answersOk))).every(Boolean) ? ready + 1 : 0;
    await sleep(POLL_MS);
  }
}
