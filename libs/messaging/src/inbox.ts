import { invalidRequest, type Message } from '@croupier/contracts';
import { messageOf, TransientError } from '@croupier/platform';
import type { ZodType } from 'zod';
import type { Outgoing } from './bus.js';

export interface InboxPorts {
  readonly schema: ZodType<Message>;
  handle(messages: Message[]): Promise<Outgoing[]>;
  publish(messages: Outgoing[]): Promise<void>;
  park(value: string, cause: string): Promise<void>;
  /** Runs a step until it succeeds or fails for good. */
  persist<Result>(step: () => Promise<Result>): Promise<Result>;
}

interface Received {
  readonly value: string;
  readonly message: Message;
}

/** Commit, then publish; the bus acknowledges after that. A message that can never succeed is parked alone. */
export async function processInbox(values: string[], ports: InboxPorts): Promise<void> {
  const received: Received[] = [];
  for (const value of values) {
    const read = readMessage(value, ports.schema);
    if (typeof read === 'string') await ports.persist(() => ports.park(value, read));
    else received.push({ value, message: read });
  }
  await handleOrSplit(received, ports);
}

async function handleOrSplit(batch: Received[], ports: InboxPorts): Promise<void> {
  const [first] = batch;
  if (!first) return;
  let outgoing: Outgoing[];
  try {
    outgoing = await ports.persist(() => ports.handle(batch.map(({ message }) => message)));
  } catch (error) {
    if (error instanceof TransientError) throw error;
    if (batch.length === 1) return ports.persist(() => ports.park(first.value, messageOf(error)));
    const half = Math.ceil(batch.length / 2);
    await handleOrSplit(batch.slice(0, half), ports);
    return handleOrSplit(batch.slice(half), ports);
  }
  await ports.persist(() => ports.publish(outgoing));
}

/** The message, or why it is not one. */
function readMessage(value: string, schema: ZodType<Message>): Message | string {
  try {
    const { data, error } = schema.safeParse(JSON.parse(value));
    return error ? invalidRequest(error).detail : data;
  } catch {
    return 'the message is not JSON';
  }
}
