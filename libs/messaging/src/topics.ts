import { BACK_END_NAMES, type BackEndName, FIRST_SHARD, SERVICES, type ServiceName } from '@croupier/contracts';

export interface Topic {
  /** Under the default prefix, and on the first shard. Metrics always use this name. */
  readonly name: string;
  /** All shards have this one topic. Of any other, each shard has its own. */
  readonly isShared?: true;
  /** Whose it is, if not that of the bus that it is given to. */
  readonly shard?: number;
  /** Its messages must outlive a crash. Reads and replies need not: whoever waits for them asks again. */
  readonly durable: boolean;
  /** For a topic that others read, who may be away for longer than a service is. */
  readonly keptDays?: number;
}

export function inboxOf(service: ServiceName, shard?: number): Topic {
  return { name: `croupier.${service}.inbox.v1`, durable: true, shard };
}

export function queriesOf(service: BackEndName, shard?: number): Topic {
  return { name: `croupier.${service}.queries.v1`, durable: false, shard };
}

export const REPLIES: Topic = { name: 'croupier.replies.v1', durable: false, isShared: true };

export const SETTLEMENTS: Topic = { name: 'croupier.settlements.v1', durable: true, keptDays: 35, isShared: true };
export const LEDGER: Topic = { name: 'croupier.ledger.v1', durable: true, keptDays: 35, isShared: true };

export const isPublic = (topic: Topic) => topic.keptDays !== undefined;

/** The topic's name on a broker, and that of the group which consumes it. */
export function kafkaNameOf({ name, isShared, shard }: Topic, prefix = 'croupier', ownShard = FIRST_SHARD): string {
  const [of, rest] = [shard ?? ownShard, name.slice(name.indexOf('.'))];
  return isShared || of === FIRST_SHARD ? prefix + rest : `${prefix}.shard-${of}${rest}`;
}

/** `kafkaNameOf` for one shard of one deployment. */
export type TopicNamer = (topic: Topic) => string;

export function namerFor({ prefix, shard }: { prefix?: string; shard?: number }): TopicNamer {
  return (topic) => kafkaNameOf(topic, prefix, shard);
}

/** Those that one shard needs. */
export const TOPICS: readonly Topic[] = [
  ...SERVICES.map((service) => inboxOf(service)),
  ...BACK_END_NAMES.map((service) => queriesOf(service)),
  REPLIES,
  SETTLEMENTS,
  LEDGER,
];
