export * from './game.js';
export * from './kit/display.js';
export * from './math.js';
export * from './registry.js';
export * from './play-through.js';
export * from './simulation.js';
export * from './slots/custom-slot.js';
export { SlotDefinition } from './slots/definition.js';
export { type Part, SlotFigures } from './slots/slot.math.js';
