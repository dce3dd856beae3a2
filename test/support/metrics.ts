/** A process's metrics, by name and labels as Prometheus writes them, less the prefix and the shard. */
export async function scrape(url): Promise<Record<string, number>> {
  const text = (await (await fetch(`${url}/metrics`)).text()).replace(/\{shard="\d+"\}|,shard="\d+"|shard="\d+",/g, '');
  return Object.fromEntries([...text.matchAll(/^croupier_(.+) (\S+)$/gm)].map(([, name, value]) => [name, +value]));
}
