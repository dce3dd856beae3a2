import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

export const metrics = new Registry();

/** Every metric of a process that belongs to a shard has it as a label. */
export function collectProcessMetrics(shard?: number): void {
  if (shard !== undefined) metrics.setDefaultLabels({ shard });
  collectDefaultMetrics({ register: metrics, eventLoopMonitoringPrecision: 100 });
}

export function counter<Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> {
  return new Counter({ name: `croupier_${name}_total`, help, labelNames, registers: [metrics] });
}

export function gauge(name: string, help: string): Gauge {
  return new Gauge({ name: `croupier_${name}`, help, registers: [metrics] });
}

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

export function durations<Label extends string>(name: string, help: string, labelNames: Label[]): Histogram<Label> {
  return new Histogram({ name: `croupier_${name}_seconds`, help, labelNames, buckets: SECONDS, registers: [metrics] });
}

/** Each thread has a registry of its own. This gives the metrics for which this one has values. */
export async function measuredHere(): Promise<{ names: string[]; text: string }> {
  const names = (await metrics.getMetricsAsJSON()).flatMap(({ name, values }) => (values.length > 0 ? name : []));
  return { names, text: await textOf(names) };
}

/** The rest, for a thread that has given those. A name may stand only once on a page. */
export function metricsExcept(given: readonly string[]): Promise<string> {
  return textOf(metrics.getMetricsAsArray().flatMap(({ name }) => (given.includes(name) ? [] : name)));
}

async function textOf(names: readonly string[]): Promise<string> {
  const texts = await Promise.all(names.map((name) => metrics.getSingleMetricAsString(name)));
  return texts.map((text) => `${text}\n`).join('\n');
}
