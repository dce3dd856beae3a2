/** An answer and an event that say the same give the same statement, so an answer is true if the log has all of its. */
import { type LogEvent, playerKey, type Round } from '@croupier/contracts';
import { hash } from 'node:crypto';
import { hasOwnWallet } from '../play/player.js';

const digestOf = (value: unknown) => hash('sha256', JSON.stringify(value), 'base64url').slice(0, 8);
const inKeyOrder = (action: object) => JSON.stringify(Object.entries(action).sort());

/** A player of a brand with its own wallet is told that wallet's balance. */
const ours = (key: string, balance: string) => (hasOwnWallet(key) ? '' : balance);

export const say = {
  staked: (id: string, playerId: string, game: string, amount: string) =>
    `${id} staked ${amount} on ${game} by ${playerId}`,
  drew: (id: string, serverSeedHash: string, nonce: number) =>
    `${id} drew nonce ${nonce} of ${serverSeedHash.slice(0, 12)}`,
  moved: (id: string, step: number, action: object) => `${id} step ${step} was ${inKeyOrder(action)}`,
  dealt: (id: string, draw: object) => `${id} had the draw ${digestOf(draw)}`,
  settled: (id: string, ...result: [outcome: string, stake: string, payout: string, balance: string]) =>
    `${id} was ${result.join(' ')}`,
  busted: (subject: string, linkHash: string, point: string) => `${subject} ended at ${point} by ${linkHash}`,
  transferred: (playerId: string, key: string, result: string) => `${playerId}'s transfer "${key}" was ${result}`,
  revealed: (serverSeedHash: string, serverSeed: string, rounds: number) =>
    `${serverSeedHash} was ${serverSeed}, for ${rounds} rounds`,
};

export function* statementsOfRound(round: Round): Generator<string> {
  const { id, status, serverSeedHash, nonce, draw, table, payout } = round;
  yield say.staked(id, playerKey(round), round.game, round.amount);
  if (serverSeedHash !== null && nonce !== null) yield say.drew(id, serverSeedHash, nonce);
  for (const { step, action } of round.moves) yield say.moved(id, step, action);
  if (draw && !table) yield say.dealt(id, draw);
  if (table?.hash && table.point) yield say.busted(`${table.game}/${table.number}`, table.hash, table.point);
  if (status === 'settled' || status === 'void')
    yield say.settled(id, status, round.totalStake, payout ?? '', ours(playerKey(round), round.balance));
}

export function statementOfEvent({ type, subject, data }: LogEvent): string | undefined {
  switch (type) {
    case 'croupier.bet.accepted.v1':
      return say.staked(data.roundId, subject, data.game, data.amount);
    case 'croupier.nonce.drawn.v1':
      return say.drew(data.roundId, data.serverSeedHash, data.nonce);
    case 'croupier.action.taken.v1':
    case 'croupier.action.refused.v1':
      return say.moved(subject, data.step, data.action);
    case 'croupier.seat.ended.v1':
      return data.by === 'player' ? say.moved(data.roundId, 0, { type: 'cashout' }) : undefined;
    case 'croupier.round.ended.v1':
      return say.dealt(subject, data.draw);
    case 'croupier.table.ended.v1':
      return say.busted(subject, data.hash, data.point);
    case 'croupier.round.settled.v1':
      return say.settled(data.roundId, data.outcome, data.stake, data.payout, ours(subject, data.balance));
    case 'croupier.transfer.made.v1':
      return say.transferred(subject, data.reference, `${data.amount}, leaving ${data.balance}`);
    case 'croupier.transfer.refused.v1':
      return say.transferred(subject, data.reference, 'refused');
    case 'croupier.seed.revealed.v1':
      return say.revealed(data.serverSeedHash, data.serverSeed, data.rounds);
    default:
      return undefined;
  }
}
