/** Holds a round to what its player signed. */
import {
  type BetAccepted,
  BetStatement,
  type GameAction,
  type LogEvent,
  MoveStatement,
  PublicKey,
  type RoundSummary,
  type Signed,
  type Terms,
} from '@croupier/contracts';
import { commitmentOf, type SignatureCheck } from '@croupier/fairness';
import { type Game, mathOf, paramsParserOf } from '@croupier/games';
import { decimalsOf, formatAmount, parseAmount, payoutOf, unitsOf } from '@croupier/money';
import { commitsToAnother, isSignedBy, readStatement, settingsHash } from '@croupier/statements';
import { z } from 'zod';
import { differences } from '../differences.js';
import type { Finding, Seen } from '../findings.js';
import type { RoundRecord } from './record.js';

type SignedBet = Omit<BetStatement, 'key'>;
type Seeds = Pick<RoundSummary, 'serverSeedHash' | 'clientSeed' | 'nonce'>;

const AnyStatement = z.object({ key: PublicKey });

export const signerOf = (signed: Signed | undefined) => signed && readStatement(AnyStatement, signed)?.key;

/** A bet at a table names no nonce, so only its text shows that it was taken twice. */
export const signedBetId = (playerId: string, { text }: Signed) =>
  `${commitmentOf(JSON.stringify([playerId, text])).slice(0, 32)}-signed`;

export function forgeryIn({ subject, data }: LogEvent, check?: SignatureCheck): Finding | undefined {
  if (!('signed' in data) || !data.signed) return undefined;
  const key = signerOf(data.signed);
  if (key !== undefined && isSignedBy(key, data.signed, check)) return undefined;
  const roundId = 'roundId' in data ? data.roundId : subject;
  return { code: 'signature_forged', roundId, message: "the player's signature is not that of the text beside it" };
}

/** Whether one key signed the bet and each of the player's moves, and the client seed names no other. */
export function isSigned(record: RoundRecord): boolean {
  const key = signerOf(record.accepted?.event.data.signed);
  if (key === undefined || commitsToAnother(record.started?.event.data.clientSeed ?? '', key)) return false;
  return movesOf(record).every(({ event }) => signerOf(event.data.signed) === key);
}

export function* statementFaults(record: RoundRecord): Generator<Finding> {
  const { accepted, started } = record;
  if (accepted) yield* betStatementFaults(accepted, started?.event.data);
  for (const { event, at } of movesOf(record)) {
    const { signed, step, action } = event.data;
    const game = signed && started && mathOf(started.event.data)?.game;
    for (const fault of moveStatementFaults(signed, { roundId: event.subject, step, action }, game))
      yield { ...fault, at };
  }
}

export function* betStatementFaults({ event, at }: Seen<BetAccepted>, seeds?: Seeds): Generator<Finding> {
  if (!event.data.signed) return;
  const statement = readStatement(BetStatement, event.data.signed);
  const different = statement ? signedBetDifferences(statement, event.data, seeds) : 'the signed text is no bet';
  if (different !== undefined)
    yield { code: 'terms_changed', at, message: `the bet was not played as it was signed: ${different}` };
}

/** `seeds` are those that the round was dealt from, once it has been. */
export function signedBetDifferences(
  signed: SignedBet,
  played: Terms & { freeRoundsId?: string },
  seeds?: Seeds,
): string | undefined {
  const terms = { ...termsAsPlayed(signed, mathOf(played)?.game), freeRoundsId: signed.freeRoundsId };
  const different = differences({ ...played, settings: settingsHash(played.settings) }, terms);
  return different ?? (seeds && differences(seeds, signed.seeds ?? { nonce: null }));
}

export function* moveStatementFaults(
  signed: Signed | undefined,
  made: Omit<MoveStatement, 'type' | 'key'>,
  game?: Game,
): Generator<Finding> {
  if (!signed) return;
  const statement = readStatement(MoveStatement, signed);
  const different = statement
    ? differences(made, { roundId: statement.roundId, step: statement.step, action: asPlayed(statement, game) })
    : 'the signed text is no move';
  if (different !== undefined)
    yield { code: 'terms_changed', message: `the move was not made as it was signed: ${different}` };
}

/** A player signs what they typed, and a round has that with its defaults and decimals filled in. */
export function termsAsPlayed(signed: SignedBet, game: Game | undefined): Pick<RoundSummary, keyof Terms> {
  const decimals = decimalsOf(signed.maxPayout);
  const stake = parseAmount(signed.amount, decimals) ?? 0n;
  const [listedCap, ownCap] = [unitsOf(signed.maxPayout), game?.cap && payoutOf(stake, game.cap)];
  const { currency, rules, scheme, settings } = signed;
  const params = (game && paramsParserOf(game).safeParse(signed.params).data) ?? signed.params;
  const maxPayout = formatAmount(ownCap !== undefined && ownCap < listedCap ? ownCap : listedCap, decimals);
  const amount = formatAmount(stake, decimals);
  return { game: signed.game, params, amount, currency, rules, scheme, settings, maxPayout };
}

export function asPlayed({ action }: MoveStatement, game: Game | undefined): GameAction {
  return game?.action?.safeParse(action).data ?? action;
}

/** The event that holds each of the player's moves. One that costs stake is signed where it is requested. */
function movesOf({ stream }: RoundRecord) {
  let requested: number | undefined;
  return stream.flatMap(({ event, at }) => {
    if (event.type === 'croupier.stake.requested.v1') requested = event.data.step;
    else if (event.type !== 'croupier.action.taken.v1' || event.data.by !== 'player' || event.data.step === requested)
      return [];
    return { event, at };
  });
}
