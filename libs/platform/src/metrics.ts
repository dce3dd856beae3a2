import { collectDefaultMetrics, Counter, Gauge, Registry } from 'prom-client';

export const metrics = new Registry();

export function collectProcessMetrics(): void {
  collectDefaultMetrics({ register: metrics, eventLoopMonitoringPrecision: 100 });
}

export function counter<Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> {
  return new Counter({ name: `croupier_${name}_total`, help, labelNames, registers: [metrics] });
}

export function gauge(name: string, help: string): Gauge {
  return new Gauge({ name: `croupier_${name}`, help, registers: [metrics] });
}
