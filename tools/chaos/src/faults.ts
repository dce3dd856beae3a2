import { nameOnShard } from '@croupier/cluster';
import { BACK_END_NAMES, SERVICES } from '@croupier/contracts';
import { inboxOf, kafkaNameOf, queriesOf, REPLIES, type Topic } from '@croupier/messaging';
import { hash, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Chance } from './chance.js';
import type { Diary } from './check/diary.js';
import type { OwnWallet } from './cluster/own-wallet.js';
import { retrying, type Rig, until } from './cluster/rig.js';
import type { Probes } from './probes.js';

const ALL_SERVICES = [...BACK_END_NAMES, 'gateway'] as const;
/** Longer than a consumer's session, a table's outage and the auditor's lease. */
const FREEZE_MS = 7_500;

/** A frozen shard is let go after this, even if the others' players are still waiting, which is then a breach. */
const LONGEST_FREEZE_MS = 60_000;

export interface FaultContext {
  readonly diary: Diary;
  readonly probes: Probes;
  readonly wallet: OwnWallet;
  /** Has some more players sit down. */
  readonly invite: () => void;
  readonly rig: Rig;
  readonly chance: Chance;
  /** The digests of the bad messages that were sent, which alone may be parked. */
  readonly poisons: Set<string>;
}

/** What was hit, and what must still be done before the cluster can be whole. */
export type Blow = { target: string; lasting?: Promise<unknown>; othersPlaying?: Promise<unknown> };

interface Fault {
  /** Against the sum of all shares. */
  readonly share: number;
  strike(context: FaultContext): Blow | Promise<Blow>;
}

/** Whatever is killed is started again a second later, as a supervisor would. */
function kill(rig: Rig, target: string): Blow {
  const pid = rig.children.pids[target];
  rig.children.signal(target, 'SIGKILL');
  return {
    target,
    lasting: until(`${target} is back`, () => Promise.resolve((rig.children.pids[target] ?? pid) !== pid)),
  };
}

const anyShard = ({ rig, chance }: FaultContext) => chance.pick(rig.cluster.shards).number;

function freeze({ children }: Rig, names: readonly string[], lasting: Promise<unknown>): Promise<void> {
  for (const name of names) children.signal(name, 'SIGSTOP');
  return lasting.then(() => names.forEach((name) => children.signal(name, 'SIGCONT')));
}

function together(blows: readonly Blow[], target = blows.map((blow) => blow.target).join(' and ')): Blow {
  return { target, lasting: Promise.all(blows.map(async ({ lasting }) => lasting)) };
}

async function poison({ rig, chance, poisons }: FaultContext, topic: Topic, value: string): Promise<Blow> {
  poisons.add(hash('sha256', value));
  const message = { topic, key: `player-${chance.below(100)}`, value };
  await retrying('the bad message is sent', () => rig.bus.publish([message]));
  return { target: kafkaNameOf(topic) };
}

async function sizeOf(rig: Rig, topic: Topic): Promise<number> {
  const name = kafkaNameOf(topic);
  const offsets = await retrying('the offsets are read', () => rig.admin((admin) => admin.fetchTopicOffsets(name)));
  return offsets.reduce((sum, { low, high }) => sum + Number(high) - Number(low), 0);
}

/** Any two of these can come at once. */
const SUDDEN_FAULTS = {
  'service killed': { share: 20, strike: ({ rig, chance }) => kill(rig, chance.pick(rig.replicasOf())) },

  'service frozen': {
    share: 10,
    strike({ rig, chance }) {
      const target = chance.pick(rig.replicasOf());
      return { target, lasting: freeze(rig, [target], sleep(FREEZE_MS)) };
    },
  },

  'broker killed': {
    share: 5,
    strike: ({ rig, chance }) =>
      kill(
        rig,
        chance.pick(
          Object.keys(rig.children.pids)
            .filter((name) => name.startsWith('kafka'))
            .sort(),
        ),
      ),
  },

  'PostgreSQL killed': { share: 6, strike: (context) => kill(context.rig, nameOnShard(anyShard(context), 'postgres')) },

  'connections cut': {
    share: 18,
    async strike({ rig, chance }) {
      const target = chance.pick(['kafka', 'postgres', 'clients'] as const);
      if (target === 'clients') rig.casino.cutConnections();
      else await rig.cut(target);
      return { target };
    },
  },

  'shard killed': {
    share: 3,
    strike(context) {
      const [{ rig }, shard] = [context, anyShard(context)];
      return together(
        rig.processesOf(shard).map((name) => kill(rig, name)),
        `shard ${shard}`,
      );
    },
  },

  "brand's wallet restarted": {
    share: 4,
    strike: ({ wallet }) => ({ target: 'its server', lasting: wallet.restart(3_000) }),
  },

  "brand's wallet silent": {
    share: 3,
    strike: ({ wallet }) => ({ target: 'its server', lasting: wallet.whileSilent(sleep(FREEZE_MS)) }),
  },
} satisfies Record<string, Fault>;

export const FAULTS = {
  ...SUDDEN_FAULTS,

  'two at once': {
    share: 10,
    async strike(context) {
      const two = context.chance.shuffled<Fault>(Object.values(SUDDEN_FAULTS)).slice(0, 2);
      return together(await Promise.all(two.map(async (fault) => fault.strike(context))));
    },
  },

  // It stays frozen until every probe on another shard has had a bet settled.
  'shard frozen': {
    share: 3,
    strike(context) {
      const [{ rig, probes, diary }, shard] = [context, anyShard(context)];
      const othersPlaying = sleep(0).then(() => probes.bet(shard));
      const served = Promise.race([othersPlaying.then(() => true), sleep(LONGEST_FREEZE_MS, false, { ref: false })]);
      const judged = served.then(
        (was) => was || diary.fault('shard', `others waited for shard ${shard} while it was frozen`),
      );
      const lasting = freeze(rig, rig.processesOf(shard), Promise.all([judged, sleep(FREEZE_MS)]));
      return { target: `shard ${shard}`, lasting, othersPlaying };
    },
  },

  // Once, in the middle of the run.
  'shard added': {
    share: 0,
    strike({ rig, probes, invite }) {
      const target = `shard ${rig.cluster.shards.length + 1}`;
      return { target, lasting: rig.cluster.addShard(2).then(() => probes.sitDown().then(invite)) };
    },
  },

  'replica added or removed': {
    share: 12,
    strike(context) {
      const { rig, chance } = context;
      const [service, extra] = [chance.pick(ALL_SERVICES), rig.plan.replicas + 1];
      const added = rig.replicasOf().find((name) => name.endsWith(`-${extra}`));
      if (added) return { target: `${added} removed`, lasting: rig.remove(added) };
      const shard = service === 'gateway' ? 1 : anyShard(context);
      return {
        target: `${nameOnShard(shard, `${service}-${extra}`)} added`,
        lasting: rig.cluster.serve(service, extra, shard),
      };
    },
  },

  // The shortest inbox, since all of it is handled again, and so is all that it causes.
  'offsets rewound': {
    share: 2,
    async strike(context) {
      const [{ rig }, shard] = [context, anyShard(context)];
      const sizes = await Promise.all(
        SERVICES.map(async (service) => ({ service, size: await sizeOf(rig, inboxOf(service, shard)) })),
      );
      const { service, size } = sizes.reduce((a, b) => (b.size < a.size ? b : a));
      const [topic, replicas] = [kafkaNameOf(inboxOf(service, shard)), rig.replicasOf(nameOnShard(shard, service))];
      // Kafka moves a group's offsets only while it has no members.
      await Promise.all(replicas.map((name) => rig.remove(name)));
      await retrying('the offsets are rewound', () =>
        rig.admin((admin) => admin.resetOffsets({ groupId: topic, topic, earliest: true })),
      );
      const lasting = Promise.all(
        replicas.map((name) => rig.cluster.serve(service, Number(name.split('-').at(-1)), shard)),
      );
      return { target: `${topic}, ${size} messages`, lasting };
    },
  },

  'topic deleted': {
    share: 7,
    async strike(context) {
      const [{ rig, chance }, shard] = [context, anyShard(context)];
      const inboxes = SERVICES.map((service) => inboxOf(service, shard));
      const reads = BACK_END_NAMES.map((service) => queriesOf(service, shard));
      const name = kafkaNameOf(chance.pick([...inboxes, ...inboxes, ...inboxes, ...reads, REPLIES]));
      await until('the topic is gone', () =>
        rig.admin(async (admin) => {
          const isThere = (await admin.listTopics()).includes(name);
          if (isThere) await admin.deleteTopics({ topics: [name] });
          return !isThere;
        }),
      );
      // As docs/operators/recovery.md says.
      return {
        target: name,
        lasting: until('the topic is back', async () => (await rig.croupier('migrate')).status === 0),
      };
    },
  },

  'malformed message': {
    share: 10,
    strike(context) {
      const [service, roundId] = [context.chance.pick(SERVICES), randomUUID()];
      // The first two fit their schema and fail in the handler, which splits their batch.
      const stray = { playerId: 'nobody', roundId, step: 0, amount: '1.000000', requestedAt: new Date().toISOString() };
      const value = {
        wallet: JSON.stringify({ type: 'add-stake.v1', ...stray }),
        'seed-service': JSON.stringify({ type: 'extend-entropy.v1', ...stray, length: 4, awaitedStep: 0 }),
        'game-engine': `{"type":"take-action.v1","roundId":"${roundId}\0`,
      };
      return poison(context, inboxOf(service, anyShard(context)), value[service]);
    },
  },

  'message of an unknown version': {
    share: 10,
    strike: (context) =>
      poison(
        context,
        inboxOf(context.chance.pick(SERVICES), anyShard(context)),
        JSON.stringify({ type: 'place-bet.v99', roundId: randomUUID() }),
      ),
  },
} satisfies Record<string, Fault>;

export type FaultKind = keyof typeof FAULTS;
export const FAULT_KINDS = Object.keys(FAULTS) as FaultKind[];

/** One of each kind first, and then the kinds in their shares. */
export function scheduleOf(chance: Chance, count: number, kinds: readonly FaultKind[]): FaultKind[] {
  const [once, often] = [
    kinds.filter((kind) => FAULTS[kind].share === 0),
    kinds.filter((kind) => FAULTS[kind].share > 0),
  ];
  const schedule = chance.shuffled(often);
  const deck = often.flatMap((kind) => Array<FaultKind>(FAULTS[kind].share).fill(kind));
  while (deck.length > 0 && schedule.length < count) schedule.push(...chance.shuffled(deck));
  return schedule.toSpliced(Math.floor(count / 2), 0, ...once).slice(0, count);
}
