export { GATEWAY_KEYS, startGateway } from './gateway.js';
