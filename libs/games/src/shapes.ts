/** An entry point of its own, so that a page which plays the games does not load it. */
import { z } from 'zod';
import { baccaratShapes } from './baccarat/baccarat.shapes.js';
import { blackjackShapes } from './blackjack/blackjack.shapes.js';
import { blueSamuraiShapes } from './blue-samurai/blue-samurai.shapes.js';
import { casesShapes } from './cases/cases.shapes.js';
import { diamondPokerShapes } from './diamond-poker/diamond-poker.shapes.js';
import { diamondsShapes } from './diamonds/diamonds.shapes.js';
import { diceShapes } from './dice/dice.shapes.js';
import { dragonTowerShapes } from './dragon-tower/dragon-tower.shapes.js';
import { flipShapes } from './flip/flip.shapes.js';
import { hanabiShapes } from './hanabi/hanabi.shapes.js';
import { hiloShapes } from './hilo/hilo.shapes.js';
import { kenoShapes } from './keno/keno.shapes.js';
import type { Shapes } from './kit/shapes.js';
import { limboShapes } from './limbo/limbo.shapes.js';
import { minesShapes } from './mines/mines.shapes.js';
import { plinkoShapes } from './plinko/plinko.shapes.js';
import { pumpShapes } from './pump/pump.shapes.js';
import { currentGames, sharedGames } from './registry.js';
import { rockPaperScissorsShapes } from './rock-paper-scissors/rock-paper-scissors.shapes.js';
import { rouletteShapes } from './roulette/roulette.shapes.js';
import { scarabSpinShapes } from './scarab-spin/scarab-spin.shapes.js';
import { crashShapes, slideShapes } from './shared/shared.shapes.js';
import { snakesShapes } from './snakes/snakes.shapes.js';
import { videoPokerShapes } from './video-poker/video-poker.shapes.js';
import { wheelShapes } from './wheel/wheel.shapes.js';

const SHAPES: Readonly<Record<string, Shapes>> = {
  baccarat: baccaratShapes,
  blackjack: blackjackShapes,
  'blue-samurai': blueSamuraiShapes,
  cases: casesShapes,
  crash: crashShapes,
  'diamond-poker': diamondPokerShapes,
  diamonds: diamondsShapes,
  dice: diceShapes,
  'dragon-tower': dragonTowerShapes,
  flip: flipShapes,
  hanabi: hanabiShapes,
  hilo: hiloShapes,
  keno: kenoShapes,
  limbo: limboShapes,
  mines: minesShapes,
  plinko: plinkoShapes,
  pump: pumpShapes,
  'rock-paper-scissors': rockPaperScissorsShapes,
  roulette: rouletteShapes,
  'scarab-spin': scarabSpinShapes,
  slide: slideShapes,
  snakes: snakesShapes,
  'tome-of-life': scarabSpinShapes,
  'video-poker': videoPokerShapes,
  wheel: wheelShapes,
};

export interface GameShapes {
  readonly id: string;
  readonly summary: string;
  readonly params: z.ZodType;
  readonly state: z.ZodObject;
  readonly draw: z.ZodObject;
  /** One for each kind of move. */
  readonly moves: readonly z.ZodObject[];
}

/** Each game that a new bet can play, but for an operator's own slots. The params and the moves are the rules' own. */
export function gameShapes(): GameShapes[] {
  return [...currentGames.values(), ...sharedGames.values()].map((game) => {
    const { id, summary, params } = game;
    const shapes = SHAPES[id];
    if (!shapes) throw new Error(`${id} needs a line in libs/games/src/shapes.ts`);
    const { state = z.object({}), draw, action = game.action } = shapes;
    const moves = action instanceof z.ZodUnion ? action.options : action ? [action] : [];
    return { id, summary, params, state, draw, moves: moves as z.ZodObject[] };
  });
}
