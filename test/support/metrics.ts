/** A process's metrics, by name and labels as Prometheus writes them, less the prefix. */
export async function scrape(url): Promise<Record<string, number>> {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Object.fromEntries([...text.matchAll(/^croupier_(.+) (\S+)$/gm)].map(([, name, value]) => [name, +value]));
}
