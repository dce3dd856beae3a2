import { z } from 'zod';
import type { Game } from './game.js';
import { cached } from './kit/cached.js';

/** A game's schema of params, compiled: each round is parsed by it, live and in replay. */
export const paramsParserOf = cached((game: Game): Game['params'] => z.compile(game.params), 1_000);
