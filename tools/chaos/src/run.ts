import { DEFAULT_BRAND, playerKey, type Settlement } from '@croupier/contracts';
import { SETTLEMENTS } from '@croupier/messaging';
import { setTimeout as sleep } from 'node:timers/promises';
import { Chance } from './chance.js';
import { ConsumerBooks } from './check/books.js';
import { Diary } from './check/diary.js';
import type { OwnWallet } from './cluster/own-wallet.js';
import { type Rig, until } from './cluster/rig.js';
import { type Blow, type FaultContext, type FaultKind, FAULTS, scheduleOf } from './faults.js';
import { BRAND, Player, type Turn } from './play/player.js';
import { SigningPlayer } from './play/signing-player.js';
import { Probes } from './probes.js';
import { judge, type Verdict } from './verdict.js';

/** Of a hundred turns. One player in 25 sits at Crash's table instead. */
const MIX = { oneStep: 80, slot: 9, mines: 2, blackjack: 3, rotate: 1, transfer: 2, abandon: 3 };
const TURNS = Object.entries(MIX).flatMap(([turn, share]) => Array<Turn>(share).fill(turn as Turn));
const PLAYERS_A_SEAT = 25;
/** The typed client signs and checks in JavaScript, on the cores that the cluster needs. */
const PLAYERS_A_SIGNER = 12;
/** How often the probes also bet with nothing broken, to compare with. */
const FAULTS_A_CONTROL = 20;

export interface RunPlan {
  readonly seed: string;
  readonly faults: number;
  readonly rounds: number;
  readonly players: number;
  /** Of a hundred players, those of the brand with its own wallet. */
  readonly ownWallet: number;
  readonly kinds: readonly FaultKind[];
}

export interface Recovery {
  readonly kind: FaultKind | 'no fault';
  readonly target: string;
  /** From the blow until a new bet on every partition has been settled. */
  readonly playingMs: number;
  /** And until every process is ready, and every replica in sync. */
  readonly wholeMs: number;
  /** While a shard is frozen: until those on the other shards have been settled. */
  readonly othersMs?: number;
}

export interface Outcome extends Verdict {
  readonly recoveries: Recovery[];
  readonly statuses: Partial<Record<number, number>>;
  readonly answersChecked: number;
  readonly duplicateSettlements: number;
  /** The calls that the brand's wallet had, and what befell them. */
  readonly walletCalls: Partial<Record<string, number>>;
}

export async function runChaos(rig: Rig, wallet: OwnWallet, plan: RunPlan): Promise<Outcome> {
  const [diary, books] = [new Diary(), new ConsumerBooks()];
  const stopConsuming = await rig.bus.subscribe(SETTLEMENTS, (values) =>
    Promise.resolve(books.take(values.map((value) => JSON.parse(value) as Settlement))),
  );
  await openTable(rig);
  const probes = new Probes(rig, diary);
  await probes.sitDown();

  let isPlaying = true;
  const play = async (index: number) => {
    const chance = new Chance(plan.seed, `player ${index}`);
    const brand = chance.below(100) < plan.ownWallet ? BRAND : DEFAULT_BRAND;
    const id = playerKey({ brand, playerId: `player-${index}` });
    const player = new Player(id, rig.casino, diary, chance);
    await rig.casino.signIn(id);
    await player.sitDown();
    if (index % PLAYERS_A_SIGNER === 1 && brand === DEFAULT_BRAND) {
      const signing = new SigningPlayer(id, rig.casino, diary, chance);
      while (isPlaying) await signing.take();
      await signing.leave();
    }
    while (isPlaying) await player.take(index % PLAYERS_A_SEAT === 0 ? 'crash' : chance.pick(TURNS));
  };
  const players = Array.from({ length: plan.players }, (_, index) => play(index));
  const playing = Promise.all(players);
  const invite = () => {
    for (let i = 0; i < plan.players / 5; i++) players.push(play(players.length));
  };

  const context = {
    rig,
    diary,
    probes,
    wallet,
    invite,
    chance: new Chance(plan.seed, 'targets'),
    poisons: new Set<string>(),
  };
  const recoveries: Recovery[] = [];
  const breaking = async () => {
    await until('play is under way', () => Promise.resolve(diary.roundIds.size > plan.players));
    for (const [i, kind] of scheduleOf(new Chance(plan.seed, 'schedule'), plan.faults, plan.kinds).entries()) {
      if (i % FAULTS_A_CONTROL === 0) recoveries.push(await strike('no fault', context));
      const recovery = await strike(kind, context);
      recoveries.push(recovery);
      const { target, playingMs, wholeMs } = recovery;
      console.error(
        `${i + 1}/${plan.faults} ${kind}: ${target}; playing in ${playingMs} ms, whole in ${wholeMs} ms; ${diary.roundIds.size} rounds`,
      );
    }
    while (diary.roundIds.size < plan.rounds) await Promise.all([sleep(1_000), probes.bet()]);
  };
  await Promise.race([playing, breaking()]).finally(() => (isPlaying = false));
  await Promise.all(players);

  console.error('Checking…');
  const verdict = await judge(rig, wallet, diary, books, context.poisons);
  await stopConsuming();
  const counts = {
    answersChecked: diary.statements.size,
    duplicateSettlements: books.duplicates,
    walletCalls: await wallet.books.counts(),
  };
  return { ...verdict, ...counts, recoveries, statuses: rig.casino.statuses };
}

async function strike(kind: Recovery['kind'], context: FaultContext): Promise<Recovery> {
  const struckAt = performance.now();
  const since = () => Math.round(performance.now() - struckAt);
  const { target, lasting, othersPlaying }: Blow =
    kind === 'no fault' ? { target: '' } : await FAULTS[kind].strike(context);
  const whole = Promise.resolve(lasting).then(() => until('the cluster is whole', () => context.rig.isWhole()));
  const [playingMs, othersMs] = await Promise.all([
    context.probes.bet().then(since),
    othersPlaying?.then(since),
    whole,
  ]);
  return { kind, target, playingMs, othersMs, wholeMs: since() };
}

async function openTable(rig: Rig): Promise<void> {
  const create = ['create', '--game', 'crash', '--links', '10000', '--salt-source', 'the chaos run'];
  for (const args of [create, ['salt', '--salt', 'not independent']]) {
    const { status, stderr } = await rig.croupier('chain', ...args, '--data-dir', rig.plan.folder);
    if (status !== 0) throw new Error(stderr);
  }
}
