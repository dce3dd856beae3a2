import { TableGame } from '@croupier/contracts';
import { drandDueAt } from '@croupier/fairness';
import type { Finding } from '../findings.js';
import type { WitnessCheck } from '../log/witness-check.js';
import type { ChainPlace } from './chain-places.js';
import type { TableOutages } from './outages.js';
import type { ChainHistory, TablesState } from './state.js';

/**
 * - `proved`: the salt is the randomness of a round of drand that was not yet due when the chain was logged.
 * - `pending`: that round is not yet due when the log ends.
 * - `overdue`: it is due, so the house knows the chain's points, and has not set the salt.
 * - `late`: the chain is dated before its round, and entered the log after it.
 * - `unwitnessed`: the reader's policy asks for witnesses, and no quorum had cosigned the chain before its round.
 * - `unproved`: the chain names no round of drand, or the replay has not seen it do so.
 * - `broken`: there is a finding.
 */
export type SaltProof = 'proved' | 'pending' | 'overdue' | 'late' | 'unwitnessed' | 'unproved' | 'broken';

/** What is null is not known: a partial replay, or an older saved state, has not seen the chain's making. */
export interface ChainReport {
  chain: string;
  game: TableGame;
  links: number | null;
  played: number;
  retired: boolean;
  createdAt: string | null;
  /** Of its `chain.created`. */
  logIndex: number | null;
  loggedAfter: string | null;
  /** When a quorum of the policy's witnesses had cosigned it, by their clocks. */
  witnessedAt: string | null;
  saltSource: string | null;
  drandRound: number | null;
  saltDueAt: string | null;
  salt: string | null;
  saltProof: SaltProof;
}

export interface TablesReport {
  /** In the order that they were made, played or not. */
  chains: ChainReport[];
  tables: TableOutages[];
  /** Bets from another shard whose seat has been read without its stake, or whose settlement without its ending. */
  oneSided: number;
}

export type TablesSummary = Pick<TablesState, 'chains' | 'outages'> & Pick<TablesReport, 'oneSided'>;

/** What the log as a whole says of a chain's making. */
interface Surroundings {
  readonly places: ReadonlyMap<string, ChainPlace>;
  readonly witnesses?: WitnessCheck;
  /** Where the log ends. */
  readonly nowMs: number;
}

export function tablesReportOf({ chains, outages, oneSided }: TablesSummary, log: Surroundings): TablesReport {
  return {
    chains: chains.map((chain) => chainReportOf(chain, log)),
    tables: TableGame.options.flatMap((game) => outages?.[game] ?? []),
    oneSided,
  };
}

/** A chain from before the log had witnesses could not have been cosigned in time, so it is only reported. */
export function unwitnessedChains({ chains }: TablesReport, witnesses: WitnessCheck | undefined): Finding[] {
  const since = witnesses?.state.since ?? Infinity;
  return chains
    .filter(({ saltProof, played }) => (saltProof === 'unwitnessed' || saltProof === 'late') && played > 0)
    .filter(({ logIndex }) => (logIndex ?? -1) >= since)
    .map(({ chain, drandRound, saltDueAt }) => ({
      code: 'unwitnessed',
      message: `the chain ${chain} was played, though no quorum had cosigned it when round ${drandRound} of drand became public at ${saltDueAt}`,
    }));
}

function chainReportOf(history: ChainHistory, log: Surroundings): ChainReport {
  const { chain, game, links = null, played, createdAt = null, saltSource = null, drandRound = null } = history;
  const { logIndex = null, loggedAfter = null } = log.places.get(chain) ?? {};
  const witnessedAt = (logIndex === null ? null : log.witnesses?.witnessedAt(logIndex)) ?? null;
  const facts = {
    ...{ chain, game, links, played, retired: history.retired === true, createdAt },
    ...{ logIndex, loggedAfter, witnessedAt, saltSource, drandRound },
    saltDueAt: drandRound === null ? null : drandDueAt(drandRound),
    salt: history.salt ?? null,
  };
  return { ...facts, saltProof: history.badSalt ? 'broken' : proofOf(facts, log) };
}

function proofOf(chain: Omit<ChainReport, 'saltProof'>, { witnesses, nowMs }: Surroundings): SaltProof {
  const { saltDueAt, logIndex, loggedAfter, witnessedAt, salt } = chain;
  if (saltDueAt === null || logIndex === null) return 'unproved';
  // The witnesses' clocks go before the house's, which may have run ahead.
  const isWitnessed = witnessedAt !== null && witnessedAt < saltDueAt;
  if (!isWitnessed && loggedAfter !== null && loggedAfter >= saltDueAt) return 'late';
  if (salt === null) return nowMs >= Date.parse(saltDueAt) ? 'overdue' : 'pending';
  return witnesses?.needsQuorum && !isWitnessed ? 'unwitnessed' : 'proved';
}
