import { BACK_END_NAMES, type BackEndName, SERVICES, type ServiceName } from '@croupier/contracts';

export interface Topic {
  readonly name: string;
  /** Its messages must outlive a crash. Reads and replies need not: whoever waits for them asks again. */
  readonly durable: boolean;
}

export function inboxOf(service: ServiceName): Topic {
  return { name: `croupier.${service}.inbox.v1`, durable: true };
}

export function queriesOf(service: BackEndName): Topic {
  return { name: `croupier.${service}.queries.v1`, durable: false };
}

export const REPLIES: Topic = { name: 'croupier.replies.v1', durable: false };

export const TOPICS: readonly Topic[] = [...SERVICES.map(inboxOf), ...BACK_END_NAMES.map(queriesOf), REPLIES];
