import { EngineRecovery, gameEngine } from '@croupier/game-engine';
import { type Bus, MemoryBus, type Outgoing, type Service } from '@croupier/messaging';
import { openService } from '@croupier/messaging/service';
import { seedService, SeedsRecovery } from '@croupier/seed-service';
import { wallet, WalletRecovery } from '@croupier/wallet';
import type { INestApplicationContext } from '@nestjs/common';
import type { ShardStores } from '../stores/with-stores.js';
import { RecoveryBus } from './recovery-bus.js';

const MAX_CAUSES = 20;

export interface OpenShard {
  readonly stores: ShardStores;
  readonly wallet: WalletRecovery;
  readonly bus: RecoveryBus;
  /** Resolves once the messages have been handled, and all that follow from them, or else sent to a running shard. */
  readonly deliver: (messages: readonly Outgoing[]) => Promise<void>;
}

export interface RestoredShard extends OpenShard {
  readonly seeds: SeedsRecovery;
  readonly engine: EngineRecovery;
}

export interface RecoveryServices {
  /** Both in order of number. */
  readonly restored: readonly RestoredShard[];
  readonly running: readonly OpenShard[];
  /** Why something could not be handled. The rest went on without it. */
  readonly causes: ReadonlySet<string>;
  readonly onFailure: (cause: string) => void;
}

/**
 * Runs the services with no timers, on a bus in memory. So nothing from outside can join in, and it is known when all
 * is done. If the process dies, the next run starts again from the stores. A service refuses a key that is not its own.
 */
export async function withRecoveryServices<Result>(
  all: readonly ShardStores[],
  routes: { restored: readonly number[]; kafka?: Bus },
  work: (services: RecoveryServices) => Promise<Result>,
): Promise<Result> {
  const [memory, causes, apps] = [new MemoryBus(), new Set<string>(), [] as INestApplicationContext[]];
  const onFailure = (cause: string) => void (causes.size < MAX_CAUSES && causes.add(cause));
  const [restored, running]: [RestoredShard[], OpenShard[]] = [[], []];
  try {
    for (const stores of all) {
      const [{ shard, settings }, bus] = [stores, new RecoveryBus(stores.shard, { ...routes, memory })];
      const open = async (service: Service) => {
        settings.require(service.keys);
        const app = await openService(service, { settings, database: stores.of(service.name), bus }, { onFailure });
        apps.push(app);
        return app;
      };
      const dealers = routes.restored.includes(shard) && {
        seeds: (await open(seedService)).get(SeedsRecovery),
        engine: (await open(gameEngine)).get(EngineRecovery),
      };
      const deliver: OpenShard['deliver'] = (messages) => bus.publish(messages).then(() => memory.idle());
      const opened = { stores, bus, deliver, wallet: (await open(wallet)).get(WalletRecovery) };
      if (dealers) restored.push({ ...opened, ...dealers });
      else running.push(opened);
    }
    return await work({ restored, running, causes, onFailure });
  } finally {
    for (const app of apps) await app.close();
  }
}
