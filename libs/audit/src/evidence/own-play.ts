/** Matches what the player sent with what the house lists. */
import type { BetStatement, GameAction, MoveStatement, ProblemCode, RoundSummary } from '@croupier/contracts';
import { dequal } from 'dequal/lite';
import { differences } from '../differences.js';
import { asPlayed, termsAsPlayed } from '../round/signatures.js';
import type { Exchange } from './exchanges.js';
import type { RevealedPair } from './revealed-pair.js';

/** A bet or a move that was sent, and that no round has. */
export interface Unplayed {
  game: string;
  amount: string;
  currency: string;
  nonce: number | null;
  /** Only for a move. */
  move?: { roundId: string; step: number; action: GameAction };
  /** Null if no final answer came, or the answer was a round. */
  refusal: ProblemCode | null;
  /** The id of a round that the house answered with, and that lacks it. A key that is used twice does that too. */
  answeredWith?: string;
  /** Null if that would have depended on later moves, or the bet was at a table. */
  wouldHavePaid: string | null;
}

export interface OwnPlay {
  /** The ids of the rounds with a bet or a move that is not in the record. */
  foreign: string[];
  /** Of those, the ones that began with the player's own bet. */
  takenOver: string[];
  unplayed: Unplayed[];
}

type Of<Statement> = Exchange & { asked: Statement };

export function ownPlay(exchanges: readonly Exchange[], listed: readonly RoundSummary[], pair: RevealedPair): OwnPlay {
  const bets = exchanges.filter((each): each is Of<BetStatement> => each.asked?.type === 'croupier.bet.v1');
  const moves = exchanges.filter((each): each is Of<MoveStatement> => each.asked?.type === 'croupier.move.v1');

  const unplayedBets = new Set(bets);
  /** By round, the idempotency key of the bet that opened it. */
  const own = new Map<string, string>();
  for (const bet of bets.toSorted((a, b) => Number(!a.round) - Number(!b.round))) {
    const { asked, round, refusal } = bet;
    const rounds = round ? [round] : refusal ? [] : listed.filter(({ id }) => !own.has(id));
    const opened = rounds.find((each) => isBetOf(asked, each, pair));
    if (opened && unplayedBets.delete(bet)) own.set(opened.id, asked.idempotencyKey);
  }
  // A repeat names the next nonce, and is rightly answered with the round of the first try.
  for (const bet of unplayedBets)
    if (own.get(bet.round?.id ?? '') === bet.asked.idempotencyKey) unplayedBets.delete(bet);

  const sentAt = new Map<string, MoveStatement[]>();
  for (const { asked } of moves) {
    const place = `${asked.roundId} ${asked.step}`;
    sentAt.set(place, [...(sentAt.get(place) ?? []), asked]);
  }
  const hasOwnMoves = (round: RoundSummary) =>
    round.moves.every(
      ({ step, action, by }) =>
        by !== 'player' ||
        sentAt.get(`${round.id} ${step}`)?.some((move) => dequal(asPlayed(move, pair.gameOf(round)), action)),
    );
  const foreign = listed.filter((round) => !own.has(round.id) || !hasOwnMoves(round)).map(({ id }) => id);

  const rounds = new Map(listed.map((round) => [round.id, round]));
  const unplayedMoves = moves.flatMap((sent) => {
    const round = rounds.get(sent.asked.roundId);
    return round ? droppedMove(sent, round, pair) : [];
  });
  const unplayed = [...[...unplayedBets].flatMap((sent) => droppedBet(sent, pair)), ...unplayedMoves];
  unplayed.sort((a, b) => (a.nonce ?? -1) - (b.nonce ?? -1));
  return { foreign, takenOver: foreign.filter((id) => own.has(id)), unplayed };
}

function isBetOf(bet: BetStatement, round: RoundSummary, pair: RevealedPair): boolean {
  if (round.freeRoundsId !== bet.freeRoundsId) return false;
  if (differences(round, bet.seeds ?? { nonce: null }) !== undefined) return false;
  return differences(round, termsAsPlayed(bet, pair.gameOf(bet))) === undefined;
}

function droppedBet(sent: Of<BetStatement>, pair: RevealedPair): Unplayed[] {
  const { seeds } = sent.asked;
  const terms = termsAsPlayed(sent.asked, pair.gameOf(sent.asked));
  return unplayedOf(
    sent,
    { ...terms, nonce: seeds?.nonce ?? null },
    seeds && pair.play({ ...terms, ...seeds, moves: [] }),
  );
}

/** Only if the round then ended without its player. Otherwise the move was one of two, or came after the end. */
function droppedMove(sent: Of<MoveStatement>, round: RoundSummary, pair: RevealedPair): Unplayed[] {
  const { roundId, step, action } = sent.asked;
  // A cash-out that its own target beat is answered with the round.
  const mayBeLeft = round.nonce === null ? !sent.round : round.status === 'void';
  const wasLeft = mayBeLeft && step === round.moves.length;
  if (round.payout === null || !(wasLeft || round.moves[step]?.by === 'idle')) return [];
  const made = { step, action: asPlayed(sent.asked, pair.gameOf(round)), by: 'player' } as const;
  const played = pair.play({ ...round, moves: [...round.moves.slice(0, step), made] });
  return unplayedOf(sent, round, played).map((unplayed) => ({ ...unplayed, move: { roundId, step, action } }));
}

/** What the rules refuse was the player's own slip. The house's word for that is not taken. */
function unplayedOf(
  { refusal, round }: Exchange,
  { game, amount, currency, nonce }: Pick<Unplayed, 'game' | 'amount' | 'currency' | 'nonce'>,
  played: ReturnType<RevealedPair['play']>,
): Unplayed[] {
  if (played instanceof Error) return [];
  const fate = { refusal: refusal ?? null, answeredWith: round?.id };
  return [{ game, amount, currency, nonce, ...fate, wouldHavePaid: played?.payout ?? null }];
}
