import type { FeedPage, QueryInput, QueryOutputs } from '@croupier/contracts';
import { TransientError } from '@croupier/errors';
import { type SettingName, Settings } from '@croupier/settings';
import {
  Database,
  EventStore,
  keepSequencesAhead,
  type Projection,
  readFeed,
  requireMigrated,
  type Schema,
  typeOrmOptions,
} from '@croupier/storage';
import { nestLog } from '@croupier/telemetry';
import type { Stop } from '@croupier/time';
import {
  Catch,
  Controller,
  type DynamicModule,
  type INestMicroservice,
  Module,
  type RpcExceptionFilter,
  type Type,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { MicroserviceOptions } from '@nestjs/microservices';
import { getDataSourceToken, TypeOrmModule } from '@nestjs/typeorm';
import { type Observable, throwError } from 'rxjs';
import { DataSource, getMetadataArgsStorage, QueryFailedError } from 'typeorm';
import { BatchServer, type Served } from './batch-server.js';
import { Bus } from '../bus.js';
import { ParkedRepository } from '../parked/parked.repository.js';
import { Answers } from './handlers.js';
import { Timers } from './timers.js';

/** A service that owns a schema. It is the same wherever it runs. */
export type Service = Served & {
  readonly schema: Schema;
  /** Its tables that follow from its events. */
  readonly projections?: readonly Projection[];
  /** The keys that it cannot start without. */
  readonly keys: readonly SettingName[];
  /** Those that it uses if they are set. It is given no other. */
  readonly optionalKeys?: readonly SettingName[];
  readonly module: Type;
};

export interface Resources {
  readonly settings: Settings;
  readonly database: Database;
  readonly bus: Bus;
}

/** How a service runs after a restore: it has no timers, and a message that fails is reported in place of being parked. */
export interface Recovery {
  readonly onFailure: (cause: string) => void;
}

@Controller()
class PingController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  @Answers('ping')
  async ping(): Promise<true> {
    if (!this.bus.isConsuming()) throw new TransientError('a consumer is cut off from Kafka');
    await this.database.requireReady();
    return true;
  }
}

@Controller()
class FeedController {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  @Answers('feed')
  feed(request: QueryInput<'feed'>): Promise<FeedPage> {
    return readFeed(this.database, this.store, request);
  }
}

@Controller()
class ParkedController {
  constructor(private readonly repository: ParkedRepository) {}

  @Answers('parked')
  parked(query: QueryInput<'parked'>): Promise<QueryOutputs['parked']> {
    return this.repository.page(query);
  }
}

/** Nest would blank a handler's error, and TypeORM wraps it. The transport needs it as it was, to tell whether to retry. */
@Catch()
class KeepErrorFilter implements RpcExceptionFilter<unknown> {
  catch(error: unknown): Observable<never> {
    return throwError((): unknown => (error instanceof QueryFailedError ? error.driverError : error));
  }
}

/** What every service has: its settings, its database with TypeORM on its own schema, the bus and timers. */
@Module({})
class ServiceModule {
  static for(service: Service, { settings, database, bus }: Resources, recovery?: Recovery): DynamicModule {
    const store = eventStoreOf(service);
    const { name } = service.schema;
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Database, useValue: database },
      { provide: Bus, useValue: bus },
      ...(store ? [{ provide: EventStore, useValue: store }] : []),
      { provide: ParkedRepository, useValue: new ParkedRepository(database, name) },
      recovery ? { provide: Timers, useValue: { repeat: () => undefined } } : Timers,
      // One process may hold several services, so each data source has a name. Within a service it is the default one.
      { provide: DataSource, useExisting: getDataSourceToken(name) },
    ];
    const entities = getMetadataArgsStorage().tables.map(({ target }) => target);
    const typeOrm = { ...typeOrmOptions(database, name), name, entities, retryAttempts: 0 };
    return {
      module: ServiceModule,
      global: true,
      imports: [TypeOrmModule.forRoot(typeOrm), service.module],
      controllers: [PingController, ...(store ? [FeedController, ParkedController] : [])],
      providers,
      exports: providers,
    };
  }
}

export function eventStoreOf({ name, schema }: Service): EventStore | undefined {
  return name === 'auditor' ? undefined : new EventStore(name, schema.name);
}

export async function startService(service: Service, resources: Resources): Promise<Stop> {
  const app = await openService(service, resources);
  return () => app.close();
}

export async function openService(
  service: Service,
  resources: Resources,
  recovery?: Recovery,
): Promise<INestMicroservice> {
  const { database, bus } = resources;
  await requireMigrated(database, service.schema);
  await keepSequencesAhead(database, service.schema.name);
  const app = await NestFactory.createMicroservice<MicroserviceOptions>(
    ServiceModule.for(service, resources, recovery),
    {
      strategy: new BatchServer(service, bus, database, recovery?.onFailure),
      logger: nestLog,
      abortOnError: false,
    },
  );
  app.useGlobalFilters(new KeepErrorFilter());
  await app.listen();
  return app;
}
