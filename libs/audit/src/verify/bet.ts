import { type GameData, invalidRequest, type Problem } from '@croupier/contracts';
import { BYTES_PER_FLOAT, commitmentOf } from '@croupier/fairness';
import { display, type Game, type GameSettings, rulesOf, settingsOf } from '@croupier/games';
import { z } from 'zod';
import { BetClaim, findGame, Seed } from './claim.js';
import { explain, type Explanation } from './explain.js';
import { sortParams } from './params.js';
import { mixUp, seedWarnings } from './seeds.js';
import { readStream } from './stream.js';

export interface VerifiedBet {
  game: string;
  rules: string;
  scheme: string;
  /** Only for a game that pays by formula. */
  houseEdge?: string;
  serverSeedHash: string;
  /** Only if a commitment was given. */
  commitmentMatches?: boolean;
  clientSeed: string;
  nonce: number;
  draw: GameData;
  /** Only if the params are a whole bet that needs no more choices. It is before any win cap. */
  multiplier?: string;
  /** What the game has to say about this draw. */
  caveat?: string;
  /** Doubts about the input, which was used as it came. */
  warnings?: string[];
  explanation?: Explanation;
}

/** Works out one bet's draw from its seeds, or says what is wrong with the input. */
export function verifyBet(input: unknown, options: { explain?: boolean } = {}): VerifiedBet | { problem: Problem } {
  const { data: claim, error } = BetClaim.safeParse(input);
  if (error) return { problem: withMixUp(invalidRequest(error), input) };
  const game = findGame(claim.game, claim.rules);
  if ('problem' in game) return game;
  const params = sortParams(game, claim.params);
  if ('problem' in params) return params;

  const { dealer } = game;
  const settings = settingsOf(game, claim.houseEdge);
  const bytesFor = (moves: number) => dealer.floats(params.draw, moves) * BYTES_PER_FLOAT;
  const deal = (moves: number) =>
    readStream(claim, bytesFor(moves), (random) => dealer.draw(params.draw, random, { settings, moves }));

  const played = params.bet && playOut(game, params.bet, settings, (moves) => deal(moves).result);
  const moves = Math.max(claim.afterMoves, played?.moves ?? 0);
  const { result: draw, bytes, trace } = deal(moves);
  const caveat =
    dealer.caveat &&
    readStream(claim, bytes.length, (random) => dealer.caveat?.(params.draw, random, { settings, moves })).result;
  const serverSeedHash = commitmentOf(claim.serverSeed);
  const warnings = warningsOf(claim, game, serverSeedHash, params.missing);
  return {
    game: game.id,
    rules: rulesOf(game),
    scheme: claim.scheme,
    houseEdge: settings.houseEdge,
    serverSeedHash,
    commitmentMatches: claim.commitment === undefined ? undefined : claim.commitment === serverSeedHash,
    clientSeed: claim.clientSeed,
    nonce: claim.nonce,
    draw,
    multiplier: played?.multiplier,
    caveat,
    warnings: warnings.length > 0 ? warnings : undefined,
    explanation: options.explain ? explain(dealer.reading, claim, bytes, trace) : undefined,
  };
}

/** The result of a bet that has no moves, or that brought them with it. */
function playOut(game: Game, bet: GameData, settings: GameSettings, drawFor: (moves: number) => GameData) {
  const script = game.action ? game.autobet?.(bet) : [];
  if (!script) return undefined;
  const draw = drawFor(script.length);
  let [state, moves] = [game.start(bet, draw, settings), 0];
  for (const move of script) {
    if (game.offers(state).length === 0) break;
    state = game.act(state, move, draw);
    if (!game.dealsNothing?.(move)) moves++;
  }
  return { multiplier: display(game.value(state)), moves };
}

function warningsOf(claim: BetClaim, game: Game, serverSeedHash: string, missing: readonly string[]): string[] {
  const { serverSeed, clientSeed, commitment = serverSeedHash, houseEdge } = claim;
  return [
    ...seedWarnings('server seed', serverSeed),
    ...seedWarnings('client seed', clientSeed),
    commitment !== serverSeedHash && mixUp(serverSeed, commitment, clientSeed),
    houseEdge && !game.settings.houseEdge && `${game.id} pays by table, so the house edge is not used`,
    missing.length > 0 && `the multiplier needs these params too: ${missing.join(', ')}`,
  ].filter((warning) => typeof warning === 'string');
}

const SeedAndHash = z.object({ serverSeed: Seed.min(1), commitment: Seed });

/** A seed that is not hex makes a malformed hash when it is pasted in the hash's place. */
function withMixUp(problem: Problem, input: unknown): Problem {
  const { data } = SeedAndHash.safeParse(input);
  const slip = data && problem.field === 'commitment' ? mixUp(data.serverSeed, data.commitment) : undefined;
  return slip ? { ...problem, detail: `${problem.detail}; ${slip}` } : problem;
}
