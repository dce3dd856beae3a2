export { GATEWAY_KEYS, startGateway } from './gateway.js';
export type { Host } from './health/host.js';
