import { invalidRequest, LogEvent, MAX_EVENT_DEPTH, shapeFault } from '@croupier/contracts';
import { compiled } from '@croupier/games';

const CompiledEvent = compiled(LogEvent);

/** A parsed line as an event that is safe to check, or why it is none. */
export function readEvent(value: unknown): { event: LogEvent } | { fault: string } {
  const { data: event, error } = CompiledEvent.safeParse(value);
  if (error) return { fault: invalidRequest(error, [], 'event').detail };
  const misshapen = shapeFault(value, MAX_EVENT_DEPTH);
  return misshapen ? { fault: `${misshapen.field}: ${misshapen.fault}` } : { event };
}
