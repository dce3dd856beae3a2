export {
  type Check,
  type Checks,
  type Explanation,
  type Finding,
  type FindingCode,
  Replay,
  type ReplayOptions,
  type ReplayReport,
  UnusableLogError,
  type VerifiedBet,
  type VerifiedRound,
  verifyBet,
  verifyRound,
} from '@croupier/audit';
export { commitmentOf, NoteKey } from '@croupier/fairness';
