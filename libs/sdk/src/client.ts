export * from '@croupier/client';
