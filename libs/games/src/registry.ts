import type { Game } from './game.js';
import type { GameMath } from './math.js';
import { baccaratMath } from './baccarat/baccarat.math.js';
import { blackjackMath } from './blackjack/blackjack.math.js';
import { casesMath } from './cases/cases.math.js';
import { diamondPokerMath } from './diamond-poker/diamond-poker.math.js';
import { diamondsMath } from './diamonds/diamonds.math.js';
import { diceMath } from './dice/dice.math.js';
import { dragonTowerMath } from './dragon-tower/dragon-tower.math.js';
import { flipMath } from './flip/flip.math.js';
import { hiloMath } from './hilo/hilo.math.js';
import { kenoMath } from './keno/keno.math.js';
import { limboMath } from './limbo/limbo.math.js';
import { minesMath } from './mines/mines.math.js';
import { plinkoMath } from './plinko/plinko.math.js';
import { pumpMath } from './pump/pump.math.js';
import { rockPaperScissorsMath } from './rock-paper-scissors/rock-paper-scissors.math.js';
import { rouletteMath } from './roulette/roulette.math.js';
import { snakesMath } from './snakes/snakes.math.js';
import { videoPokerMath } from './video-poker/video-poker.math.js';
import { wheelMath } from './wheel/wheel.math.js';

/** Every version ever released, a game's oldest first. A change of rules is a new entry, and the old one stays. */
const released: readonly GameMath[] = [
  baccaratMath,
  blackjackMath,
  casesMath,
  diamondPokerMath,
  diamondsMath,
  diceMath,
  dragonTowerMath,
  flipMath,
  hiloMath,
  kenoMath,
  limboMath,
  minesMath,
  plinkoMath,
  pumpMath,
  rockPaperScissorsMath,
  rouletteMath,
  snakesMath,
  videoPokerMath,
  wheelMath,
];

export function rulesOf({ id, version }: Game): string {
  return `${id}@${version}`;
}

export const gamesByRules: ReadonlyMap<string, Game> = new Map(released.map(({ game }) => [rulesOf(game), game]));

/** The newest version of each game, by id: what a new bet plays. */
export const currentGames: ReadonlyMap<string, Game> = new Map(released.map(({ game }) => [game.id, game]));

export const currentMaths: ReadonlyMap<string, GameMath> = new Map(released.map((math) => [math.game.id, math]));
