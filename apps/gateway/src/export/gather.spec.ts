import { SERVICES } from '@croupier/contracts';
import fc from 'fast-check';
import { gatherEvents } from './gather.js';

test('while services go on writing, an export has all that came before it, and the cause of all that it has', async () => {
  const write = fc.record({
    service: fc.constantFrom(...SERVICES),
    cause: fc.nat(),
    skew: fc.integer({ min: 0, max: 9 }),
  });
  const run = async (before, during, writesPerRead) => {
    const feeds = Object.fromEntries(SERVICES.map((service) => [service, []]));
    const all = [];
    const commit = ({ service, cause, skew }) => {
      const parent = all.at(-1 - (cause % 3));
      const clock = String(all.length + skew).padStart(5, '0');
      const event = { id: all.length, parent, time: [clock, parent?.time ?? ''].sort()[1] };
      feeds[service].push(event);
      all.push(event);
    };
    before.forEach(commit);
    const waiting = [...during];
    const read = async (service, { after, upTo = feeds[service].length }) => {
      const events = feeds[service].slice(after, Math.min(upTo, after + 2));
      waiting.splice(0, writesPerRead).forEach(commit);
      return { events, next: after + events.length, upTo };
    };

    const gathered = [];
    for await (const event of gatherEvents(read)) gathered.push(event);
    const ids = new Set(gathered.map(({ id }) => id));
    expect(ids.size).toBe(gathered.length);
    expect(all.slice(0, before.length).filter(({ id }) => !ids.has(id))).toEqual([]);
    expect(gathered.filter(({ parent }) => parent && !ids.has(parent.id))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.array(write), fc.array(write, { minLength: 60 }), fc.nat(4), run));
});

test('an event from the far future fails an export under endless traffic, and does not hang it', async () => {
  const read = async (_service, { after }) => ({
    events: [{ time: after ? '2026' : '2999' }],
    next: after + 1,
    upTo: after + 1,
  });
  const drain = async (events) => {
    while (!(await events.next()).done);
  };
  await expect(drain(gatherEvents(read))).rejects.toThrow('dated ahead, at 2999');
});
