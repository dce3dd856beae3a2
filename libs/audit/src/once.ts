import { byPlace, type Finding } from './findings.js';

/** The entries of `Harvest.once` whose id an earlier one has. */
export function* repeatsIn(chunks: Iterable<string[]>): Generator<Finding> {
  const firsts = new Map<string, Finding>();
  for (const entries of chunks) {
    for (const entry of entries) {
      const [id, playerId, at] = JSON.parse(entry) as [string, string, string];
      const isSeed = !id.includes('-');
      const seen: Finding = { code: isSeed ? 'commitment_broken' : 'request_repeated', message: '', playerId, at };
      const [first = seen, repeat] = [seen, ...(firsts.has(id) ? [firsts.get(id) as Finding] : [])].sort(byPlace);
      firsts.set(id, first);
      const what = isSeed ? `the seed ${id} was committed to` : `the request ${id} was answered`;
      if (repeat) yield { ...repeat, message: `${what} before, at ${first.at}` };
    }
  }
}
