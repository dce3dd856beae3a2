import {
  type CloudEvent,
  type FeedPage,
  latest,
  type QueryInput,
  SERVICES,
  type ServiceName,
} from '@croupier/contracts';

/** Two or three are usual. Only a clock that ran far ahead, and bets that never pause, could need more. */
const MAX_PASSES = 200;

export type ReadFeed = (service: ServiceName, request: QueryInput<'feed'>) => Promise<FeedPage>;

/**
 * Every event that had committed when the call began, with the cause of each.
 *
 * The services have no common snapshot, so one pass could take a settlement and miss the ending that it pays. No event
 * is dated before its cause, though. So after the first pass, further passes add whatever is no later than the latest
 * event that it took, until a whole pass finds nothing.
 */
export async function* gatherEvents(read: ReadFeed): AsyncGenerator<CloudEvent> {
  const cursors = new Map<ServiceName, number>();
  const pass = () => mergeByTime(SERVICES.map((service) => follow(read, service, cursors)));

  let cut = '';
  for await (const event of pass()) {
    cut = latest(event.time, cut);
    yield event;
  }
  for (let passes = 0, found = true; found; passes++) {
    if (passes === MAX_PASSES) throw new Error(`the export cannot be cut: an event is dated ahead, at ${cut}`);
    found = false;
    for await (const event of pass()) {
      if (event.time > cut) continue;
      found = true;
      yield event;
    }
  }
}

/** One service's events, from its cursor up to all that has committed by now. */
async function* follow(read: ReadFeed, service: ServiceName, cursors: Map<ServiceName, number>) {
  let page: FeedPage | undefined;
  do {
    page = await read(service, { after: cursors.get(service) ?? 0, upTo: page?.upTo });
    cursors.set(service, page.next);
    yield* page.events;
  } while (page.next < page.upTo);
}

/** Keeps each source's order. Reading in rough time order keeps a round's events together, for people and for replay. */
async function* mergeByTime(sources: AsyncGenerator<CloudEvent, void>[]): AsyncGenerator<CloudEvent> {
  const fronts = await Promise.all(sources.map(async (source) => ({ source, event: (await source.next()).value })));
  for (;;) {
    const first = fronts.reduce((a, b) => (!a.event || (b.event && b.event.time < a.event.time) ? b : a));
    if (!first.event) return;
    yield first.event;
    first.event = (await first.source.next()).value;
  }
}
