import type { CloudEvent } from '@croupier/contracts';

export type StreamHead = Pick<CloudEvent, 'streamversion' | 'time'>;

/** What is wrong with `event` as the one after `head` in its stream, if anything. */
export function orderFault(head: StreamHead | undefined, event: CloudEvent): string | undefined {
  const { id, subject, streamversion, time, source } = event;
  const due = (head?.streamversion ?? 0) + 1;
  if (id !== `${subject}/${streamversion}`) return "the event's id does not match its stream and version";
  if (streamversion > due) return `version ${due} of this stream of ${source} is missing, or comes later`;
  if (streamversion < due) return `version ${streamversion} of this stream of ${source} is repeated, or comes late`;
  if (head && time < head.time) return 'the event is dated before the one that it follows';
  return undefined;
}
