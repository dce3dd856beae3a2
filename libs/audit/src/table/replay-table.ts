import type { TableEvent } from '@croupier/contracts';
import { SharedRound, type TableCommand, type TableFact } from '@croupier/rounds';
import { differences } from '../differences.js';
import type { Seen } from '../findings.js';
import type { StreamFault } from '../round/replay-stream.js';

/**
 * Plays a table's round again with the live decider, from its hash and the bets and times in its own stream, and
 * compares each recorded event with the one decided. That checks the point, every payout, and their order.
 */
export function replayTable(
  stream: readonly Seen<TableEvent>[],
  hash: string,
): (StreamFault & { roundId?: string }) | undefined {
  let round: SharedRound | undefined;
  let due: Iterator<TableFact, undefined> = [].values();
  for (const { event, at } of stream) {
    const fault = (message: string) => ({
      at,
      message,
      roundId: 'roundId' in event.data ? event.data.roundId : undefined,
    });
    try {
      if (!round) {
        if (event.type !== 'croupier.table.opened.v1') return fault('the round does not open');
        round = new SharedRound(event, () => hash);
        continue;
      }
      const fact = due.next().value ?? (due = round.run(commandBehind(event)).values()).next().value;
      if (fact?.type !== event.type) {
        return fault(`${event.type} is recorded where the rules give ${fact?.type ?? 'nothing'}`);
      }
      const different = differences({ ...event.data, time: event.time }, { ...fact.data, time: fact.time });
      if (different !== undefined) return fault(`the rules give another result: ${different}`);
    } catch (error) {
      return fault(`the round cannot be played: ${error instanceof Error ? error.message : String(error)}`);
    }
  }
  return undefined;
}

/** What no player asked for can only have come from the clock. */
function commandBehind({ type, data, time: at }: TableEvent): TableCommand {
  if (type === 'croupier.seat.taken.v1' || type === 'croupier.seat.refused.v1') return { type: 'join', bet: data, at };
  if (type === 'croupier.table.interrupted.v1') return { type: 'interrupt', ...data, at };
  const isCashOut = type === 'croupier.seat.ended.v1' && data.by === 'player';
  return isCashOut ? { type: 'cashout', roundId: data.roundId, at } : { type: 'tick', at };
}
