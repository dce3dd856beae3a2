import { FIRST_SHARD } from '@croupier/contracts';
import { messageOf, TransientError } from '@croupier/errors';
import { type Outgoing, send } from '@croupier/messaging';
import type { LiveSeeds } from '@croupier/seed-service';
import type { RecoveryServices, RestoredShard } from './recovery-services.js';

const MAX_LISTED = 100;

export interface Retired {
  /** No stake is in play, and no seed or chain of the backup can deal again. */
  readonly ok: boolean;
  readonly chains: string[];
  readonly tableRounds: number;
  /** The stakes that were in play, and are now paid or refunded. */
  readonly stakes: number;
  /** Without the first shard: the stakes at its tables, which the wallet settles when it starts. */
  readonly atTables?: number;
  /** Those who have two new seeds. */
  readonly players: number;
  readonly left: { stakes: number; playerCount: number; players: string[]; causes: string[] };
}

/** Ends all that is in play, and then gives up every secret that players may have seen in the lost time. */
export async function retireSecrets(services: RecoveryServices, reason: string): Promise<Retired> {
  const { restored, running, onFailure } = services;
  const stakesInPlay = async () => sum(await Promise.all(restored.map(({ wallet }) => wallet.stakesInPlay())));
  const inPlay = await stakesInPlay();

  const host = restored.find(({ stores }) => stores.shard === FIRST_SHARD);
  const chains = (await host?.seeds.retireChains(reason)) ?? [];
  const tableRounds = (await host?.engine.interruptTables()) ?? 0;
  // A running shard's bets at the tables have ended now, or their seats are lost. Asking again tells its wallet which.
  for (const { wallet, bus, deliver } of host ? running : []) {
    for await (const bets of wallet.betsInPlay()) await deliver(bets.filter((bet) => bus.staysHere(bet)));
  }
  let atTables = 0;
  for (const shard of restored) atTables += await endRounds(shard, reason, onFailure);

  const unended = await stakesInPlay();
  const left = { stakes: unended - atTables, playerCount: 0, players: [] as string[] };
  let players = 0;
  for (const { seeds, deliver } of restored) {
    for await (const page of seeds.liveSeeds()) {
      // Retiring the active pair makes the next seed active, and that may have been revealed too.
      await deliver(retirementsOf(page, 'active'));
      await deliver(retirementsOf(page, 'next'));
      const exposed = await seeds.stillLive(page);
      players += page.length - exposed.length;
      left.playerCount += exposed.length;
      left.players.push(...exposed.slice(0, MAX_LISTED - left.players.length));
    }
  }
  const ok = left.stakes === 0 && left.playerCount === 0;
  const causes = [...services.causes];
  return {
    ok,
    chains,
    tableRounds,
    stakes: inPlay - unended,
    ...(!host && { atTables }),
    players,
    left: { ...left, causes },
  };
}

/** Gives how many of its bets are at a running shard's tables. That shard's answers wait in the wallet's inbox. */
async function endRounds(
  { wallet, engine, bus, deliver }: RestoredShard,
  reason: string,
  onFailure: (cause: string) => void,
): Promise<number> {
  let atTables = 0;
  // Whatever was staked or asked for in the backup was chosen blind, so it is played as it stands.
  for await (const bets of wallet.betsInPlay()) {
    atTables += bets.filter((bet) => !bus.staysHere(bet)).length;
    await deliver(bets);
  }
  for await (const rounds of engine.openRounds()) {
    await deliver(await allThatCan(rounds, (some) => engine.interrupt(some, reason), onFailure));
  }
  return atTables;
}

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

/** The house's usual retirement, so a seed with a round open stays secret here too. */
function retirementsOf(page: readonly LiveSeeds[], which: 'active' | 'next') {
  return page.map(({ playerId, [which]: serverSeedHash }) =>
    send('seed-service', { type: 'retire-pair.v1', playerId, serverSeedHash }),
  );
}

/** All at once, or else one by one, so that a bad item holds up no other. */
async function allThatCan<Item>(
  items: Item[],
  work: (items: Item[]) => Promise<Outgoing[]>,
  onFailure: (cause: string) => void,
): Promise<Outgoing[]> {
  try {
    return await work(items);
  } catch (error) {
    if (error instanceof TransientError) throw error;
    const caused: Outgoing[] = [];
    if (items.length <= 1) onFailure(messageOf(error));
    else for (const item of items) caused.push(...(await allThatCan([item], work, onFailure)));
    return caused;
  }
}
