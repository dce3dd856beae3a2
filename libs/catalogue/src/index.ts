export * from './catalogue.js';
export * from './game-schemas.js';
export { ChoiceError } from './offers.js';
export * from './read-money.js';
