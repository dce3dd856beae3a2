export * from './game.js';
export * from './kit/display.js';
export * from './math.js';
export * from './registry.js';
