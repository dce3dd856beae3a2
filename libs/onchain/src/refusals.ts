import { BaseError, ContractFunctionRevertedError, type ContractErrorName, formatEther } from 'viem';
import type { MINES_ABI } from './abi.js';

type Values = readonly unknown[];

const coins = (wei: unknown) => formatEther(wei as bigint);

/** For the errors that an honest player or operator can meet. */
const REASONS: Partial<Record<string, (values: Values) => string>> = {
  BankrollTooSmall: ([needed, free]) => `That needs ${coins(needed)} of the bankroll, and ${coins(free)} is free`,
  CellAlreadyOpen: () => 'That cell is open already',
  DeadlineNotPassed: () => "The game's deadline has not passed",
  EnforcedPause: () => 'New games are paused',
  ExpectedPause: () => 'New games are not paused',
  GameAlreadyOpen: ([gameId]) => `Game ${String(gameId)} must end first`,
  GameNotActive: () => 'The game is not in play',
  GameNotOpen: () => 'The game is not open',
  MinesOutOfRange: ([most]) => `There must be from 1 to ${String(most)} mines`,
  NoCommitmentLeft: () => 'The house has no secret ready; try again shortly',
  NoCoordinator: () => "There is no contract at the coordinator's address",
  NothingOpened: () => 'Open a cell before cashing out',
  NothingToClaim: () => 'There is nothing to claim',
  NotTheHouse: () => "This account is not the contract's house",
  OwnableUnauthorizedAccount: () => "This account is not the contract's owner",
  PaymentRefused: ([to]) => `${String(to)} refused the payment`,
  PickPending: () => 'The house has yet to answer the last pick',
  StakeOutOfRange: ([least, most]) => `The stake must be from ${coins(least)} to ${coins(most)}`,
  TermOutOfRange: ([term, least, most]) => `${String(term)} must be from ${String(least)} to ${String(most)}`,
} satisfies Partial<Record<ContractErrorName<typeof MINES_ABI>, (values: Values) => string>>;

/** The contract's own error, if that is why a call failed. */
export function refusalOf(error: unknown): { name: string; values: Values } | undefined {
  const cause = error instanceof BaseError && error.walk((inner) => inner instanceof ContractFunctionRevertedError);
  const data = cause instanceof ContractFunctionRevertedError ? cause.data : undefined;
  return data && { name: data.errorName, values: data.args ?? [] };
}

/** One line. Never viem's whole message, which quotes the call's arguments and the node's URL: both can be secret. */
export function explainFailure(error: unknown): string {
  const refusal = refusalOf(error);
  if (refusal) return `${REASONS[refusal.name]?.(refusal.values) ?? 'The contract refused'} (${refusal.name})`;
  if (!(error instanceof BaseError)) return error instanceof Error ? error.message : String(error);
  const [summary = ''] = error.shortMessage.split('\n');
  const [details = ''] = (error.details ?? '').split('\n');
  return details && !summary.includes(details) ? `${summary} ${details}` : summary;
}
