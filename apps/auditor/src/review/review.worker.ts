/** Replay and the exact figures take processor time, which must not hold up bets where all services share a process. */
import { type Harvest, type Lines, type Reveal, type SavedPlayer, Shard } from '@croupier/audit';
import { answerWith } from '@croupier/platform/threads';

export interface ReviewTask {
  readonly players: readonly SavedPlayer[];
  readonly lines: Lines;
  /** The log has all that happened before this. */
  readonly nowMs: number;
  readonly checks: readonly { reveal: Reveal; claims: string[] }[];
}

export interface Reviewed {
  readonly players: SavedPlayer[];
  readonly harvests: Harvest[];
}

answerWith(({ players, lines, nowMs, checks }: ReviewTask): Reviewed => {
  const shard = new Shard();
  shard.load(players);
  const harvests = [shard.read(lines), shard.overdue({ nowMs }), ...checks.map((check) => shard.check(check))];
  return { harvests, players: shard.save(Infinity) };
});
