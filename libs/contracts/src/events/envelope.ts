import { z } from 'zod';
import { Timestamp } from '../fields.js';
import { MAX_KEY_LENGTH } from '../players.js';

/** Those that write events, and take commands. */
export const SERVICES = ['wallet', 'seed-service', 'game-engine'] as const;
export type ServiceName = (typeof SERVICES)[number];

export const BACK_END_NAMES = [...SERVICES, 'auditor'] as const;
export type BackEndName = (typeof BACK_END_NAMES)[number];

/**
 * A CloudEvents 1.0 envelope. `subject` names the event's stream within its source, and the extension `streamversion`
 * counts that stream from 1 without gaps.
 */
export function cloudEvent<Source extends string, Type extends string, Data extends z.ZodType>(
  source: Source,
  type: Type,
  data: Data,
) {
  return z.object({
    specversion: z.literal('1.0'),
    id: z.string(),
    source: z.literal(`/croupier/${source}` as const),
    type: z.literal(type),
    subject: z.string().min(1).max(MAX_KEY_LENGTH),
    time: Timestamp,
    streamversion: z.int().min(1),
    data,
  });
}

export interface CloudEvent<Type extends string = string, Data = unknown> {
  specversion: '1.0';
  id: string;
  source: `/croupier/${string}`;
  type: Type;
  subject: string;
  time: string;
  streamversion: number;
  data: Data;
}

/** What an event says, without where or when it was written. */
export type Fact<Event extends CloudEvent> = Event extends CloudEvent ? Pick<Event, 'type' | 'data'> : never;

/** The rest of the envelope follows from these, so only they are stored. */
export type EventRecord = Pick<CloudEvent, 'type' | 'subject' | 'time' | 'streamversion' | 'data'>;

export function toCloudEvent(source: string, { type, subject, time, streamversion, data }: EventRecord): CloudEvent {
  const id = `${subject}/${streamversion}`;
  return { specversion: '1.0', id, source: `/croupier/${source}`, type, subject, time, streamversion, data };
}

/** The later of two timestamps. Their one fixed format makes text order time order. */
export function latest(time: string, other: string | undefined): string {
  return other !== undefined && other > time ? other : time;
}
