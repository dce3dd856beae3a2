export * from './endpoint.js';
export * from './fetch-text.js';
