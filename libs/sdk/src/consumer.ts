export * from '@croupier/consumer';
export { formatAmount, unitsOf } from '@croupier/money';
