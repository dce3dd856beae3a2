import type { NewBet } from '@croupier/client';
import { GameData } from '@croupier/contracts';
import { signal } from '@preact/signals';
import { dequal } from 'dequal';
import { z } from 'zod';
import { remembered } from '../session/storage.js';

/** A waiting bet outlasts a reload, but not a player who has gone. */
const LONGEST_ABSENCE_MS = 30_000;
/** Nor does it wait for ever at a table that has closed. */
const LONGEST_WAIT_MS = 15 * 60_000;

const Waiting = z.object({
  bet: z.object({
    game: z.string(),
    amount: z.string(),
    currency: z.string(),
    params: GameData.optional(),
    terms: z.string().optional(),
    freeRoundsId: z.string().optional(),
  }) satisfies z.ZodType<NewBet>,
  /** The only round that it may be placed in. */
  round: z.int(),
  /** Every tab sends the same one, so the bet is placed once. */
  idempotencyKey: z.string(),
  sinceMs: z.number(),
  /** It can no longer be cancelled, and only the house can say what became of it. */
  isSent: z.boolean(),
});
export type Waiting = z.infer<typeof Waiting>;

const Placed = z.object({ id: z.string(), isCashOutPressed: z.boolean() });

/** None is stored as null: a tab would take a missing value for storage that is forbidden, and keep its own. */
function amongTabs<Value>(name: string, shape: z.ZodType<Value>) {
  const saved = remembered('localStorage', name, shape.nullable());
  let lastSaved = saved.get();
  const known = signal<Value | undefined>(lastSaved ?? undefined);
  return {
    get value(): Value | undefined {
      return known.value;
    },
    set(value: Value | undefined): void {
      saved.set(value ?? null);
      [lastSaved, known.value] = [saved.get(), value];
    },
    read(): void {
      const now = saved.get();
      if (!dequal(now, lastSaved)) [lastSaved, known.value] = [now, now ?? undefined];
    },
  };
}

/** What one player has under way at one table. All their tabs share it, and it outlasts a reload. */
export class SharedMemory {
  /** A bet that the house has not yet answered for. */
  readonly waiting;
  /** A bet whose result the player has not yet seen. */
  readonly placed;
  readonly #presentAtMs;

  constructor(playerKey: string, game: string) {
    this.waiting = amongTabs(`waiting.${playerKey}.${game}`, Waiting);
    this.placed = amongTabs(`placed.${playerKey}.${game}`, Placed);
    this.#presentAtMs = remembered('localStorage', `present.${playerKey}.${game}`, z.number());
  }

  get hasLapsed(): boolean {
    const isOver = (sinceMs: number | undefined, limitMs: number) => Math.abs(Date.now() - (sinceMs ?? 0)) > limitMs;
    return isOver(this.#presentAtMs.get(), LONGEST_ABSENCE_MS) || isOver(this.waiting.value?.sinceMs, LONGEST_WAIT_MS);
  }

  notePresence(): void {
    this.#presentAtMs.set(Date.now());
  }

  /** Takes in what other tabs have written. */
  read(): void {
    this.waiting.read();
    this.placed.read();
  }
}
