export * from './data-folder.js';
export * from './errors.js';
export * from './key-file.js';
export * from './log.js';
export * from './metrics.js';
export * from './repeat.js';
export * from './sealer.js';
export * from './settings.js';
