/** A statement is taken only if it is signed by the key that it names, and asks for the same as the rest of its request. */
import {
  type BetRequest,
  BetStatement,
  type GameAction,
  invalidField,
  MoveStatement,
  parseField,
  type Signed,
  spellingsOf,
  TableGame,
  type Terms,
} from '@croupier/contracts';
import { nativeSignatureCheck } from '@croupier/crypto';
import { decimalsOf } from '@croupier/money';
import { isSignedBy, settingsHash } from '@croupier/statements';
import { dequal } from 'dequal/lite';
import type { ZodType } from 'zod';
import { parseJson } from '../http/json-body.js';

const TEXT = 'signed.text';

export function openBet(signed: Signed, request: BetRequest, idempotencyKey: string): BetStatement {
  const { game, params, amount, currency, freeRoundsId, roundSeed } = request;
  const statement = open(BetStatement, signed, { game, params, amount, currency, freeRoundsId });
  if (spellingsOf(statement.idempotencyKey).bare !== spellingsOf(idempotencyKey).bare)
    throw invalidField(`${TEXT}.idempotencyKey`, "must be the request's");
  if (roundSeed) throw invalidField('roundSeed', 'must be left out: a signed bet names its own client seed');
  if (TableGame.safeParse(game).success !== (statement.seeds === undefined))
    throw invalidField(`${TEXT}.seeds`, statement.seeds ? `must be left out: ${game} uses none` : 'is required');
  return statement;
}

/** What the wallet must find true of the terms that it sets, or null if the gateway's are not those that were signed. */
export function agreedIn(statement: BetStatement, bet: Pick<Terms, 'rules' | 'settings' | 'amount'>) {
  const { rules, settings, scheme, maxPayout } = statement;
  const isCurrent = rules === bet.rules && settings === settingsHash(bet.settings);
  return isCurrent && decimalsOf(maxPayout) === decimalsOf(bet.amount) ? { scheme, maxPayout } : null;
}

export function openMove(signed: Signed, move: { roundId: string; step: number; action: GameAction }): MoveStatement {
  return open(MoveStatement, signed, move);
}

function open<Statement extends { key: string }>(
  schema: ZodType<Statement>,
  signed: Signed,
  asked: Partial<Statement>,
): Statement {
  const statement = parseField(
    schema,
    parseJson(() => signed.text, TEXT),
    TEXT,
  );
  for (const name in asked) {
    if (!dequal(statement[name], asked[name])) throw invalidField(`${TEXT}.${name}`, "must be the request's");
  }
  if (!isSignedBy(statement.key, signed, nativeSignatureCheck))
    throw invalidField('signed.signature', 'is not that of the text, by the key that the text names');
  return statement;
}
