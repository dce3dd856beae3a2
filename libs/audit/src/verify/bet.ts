import { type GameData, invalidRequest, type Problem } from '@croupier/contracts';
import { ByteStream, commitmentOf, Draws, type DrawStep } from '@croupier/fairness';
import { cached, display, editionFault, type Game, playThrough, rulesOf, settingsOf } from '@croupier/games';
import { z } from 'zod';
import { BetClaim, findGame, refusal, Seed } from './claim.js';
import { explain, type Explanation } from './explain.js';
import { sortParams } from './params.js';
import { mixUp, seedWarnings } from './seeds.js';

export interface VerifiedBet {
  game: string;
  rules: string;
  scheme: string;
  /** Only for a game that pays by formula. */
  houseEdge?: string;
  /** Only for a game that has editions. */
  edition?: string;
  serverSeedHash: string;
  /** Only if a commitment was given. */
  commitmentMatches?: boolean;
  clientSeed: string;
  nonce: number;
  draw: GameData;
  /** Only if the params are a whole bet that needs no more choices. It is before the currency's win cap. */
  multiplier?: string;
  /** What the game has to say about this draw. */
  caveat?: string;
  /** Doubts about the input, which was used as it came. */
  warnings?: string[];
  explanation?: Explanation;
}

/** Works out one bet's draw from its seeds, or says what is wrong with the input. */
export function verifyBet(input: unknown, options: { explain?: boolean } = {}): VerifiedBet | { problem: Problem } {
  const verifier = betVerifier(input, options);
  return 'problem' in verifier ? verifier : verifier.at();
}

export interface BetVerifier {
  /** The bet as it was given, or the same bet at another nonce of its seed pair. */
  at(nonce?: number): VerifiedBet;
}

const MAX_MULTIPLIERS_KEPT = 256;

/** For many nonces of one bet: the input is checked, and the HMAC is keyed, only once. */
export function betVerifier(input: unknown, options: { explain?: boolean } = {}): BetVerifier | { problem: Problem } {
  const { data: claim, error } = BetClaim.safeParse(input);
  if (error) return { problem: withMixUp(invalidRequest(error), input) };
  const game = findGame(claim.game, claim.rules, claim.definition);
  if ('problem' in game) return game;
  const badEdition = game.editions && editionFault(game, claim.edition);
  if (badEdition) return refusal('edition', badEdition);
  const params = sortParams(game, claim.params);
  if ('problem' in params) return params;

  const { dealer } = game;
  const settings = settingsOf(game, claim);
  const stream = new ByteStream(claim.serverSeed, claim.clientSeed);
  const [rules, serverSeedHash, shown] = [
    rulesOf(game),
    commitmentOf(claim.serverSeed),
    cached(display, MAX_MULTIPLIERS_KEPT),
  ];
  const commitmentMatches = claim.commitment === undefined ? undefined : claim.commitment === serverSeedHash;
  const warnings = warningsOf(claim, game, serverSeedHash, params.missing);
  const bet = params.bet && { params: params.bet, settings };
  let dealt: { moves: number; draw: GameData } | undefined;
  const deal = (moves: number, trace?: DrawStep[]) => {
    if (trace || dealt?.moves !== moves)
      dealt = { moves, draw: dealer.draw(params.draw, new Draws(stream, claim.scheme, trace), { settings, moves }) };
    return dealt.draw;
  };

  return {
    at(nonce = claim.nonce) {
      if (!Number.isSafeInteger(nonce) || nonce < 0)
        throw new RangeError('nonce: must be a whole number from 0 to 2^53 - 1');
      stream.at(nonce);
      dealt = undefined;
      const played = bet && playThrough(game, bet, deal);
      const moves = Math.max(claim.afterMoves, played?.moves ?? 0);
      const trace: DrawStep[] | undefined = options.explain ? [] : undefined;
      return {
        game: game.id,
        rules,
        scheme: claim.scheme,
        houseEdge: settings.houseEdge,
        edition: settings.edition,
        serverSeedHash,
        commitmentMatches,
        clientSeed: claim.clientSeed,
        nonce,
        draw: deal(moves, trace),
        multiplier: played && shown(played.multiplier),
        caveat: dealer.caveat?.(params.draw, new Draws(stream, claim.scheme), { settings, moves }),
        warnings: warnings.length > 0 ? warnings : undefined,
        explanation: trace && explain(dealer.reading, { ...claim, nonce }, stream, trace),
      };
    },
  };
}

function warningsOf(claim: BetClaim, game: Game, serverSeedHash: string, missing: readonly string[]): string[] {
  const { serverSeed, clientSeed, commitment = serverSeedHash, houseEdge } = claim;
  return [
    ...seedWarnings('server seed', serverSeed),
    ...seedWarnings('client seed', clientSeed),
    commitment !== serverSeedHash && mixUp(serverSeed, commitment, clientSeed),
    houseEdge && !game.settings.houseEdge && `${game.id} pays by table, so the house edge is not used`,
    claim.edition && !game.editions && `${game.id} has no editions, so the edition is not used`,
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
