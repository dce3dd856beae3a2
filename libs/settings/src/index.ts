export * from './connection-settings.js';
export * from './key-file.js';
export * from './settings.js';
export * from './shard-settings.js';
