export * from '@croupier/consumer';
export { decimalsOf, formatAmount, unitsOf } from '@croupier/money';
