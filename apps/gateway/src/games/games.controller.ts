import { type GameListing, type GameOdds, GamePage, type Page } from '@croupier/contracts';
import { display, rulesOf } from '@croupier/games';
import { formatAmount } from '@croupier/money';
import { Controller, Get } from '@nestjs/common';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { z } from 'zod';
import { Allow } from '../auth/caller.js';
import { Returns } from '../http/openapi.js';
import { HouseRules } from './house-rules.js';

@Controller('v1')
export class GamesController {
  #listing?: Promise<GameListing[]>;

  constructor(private readonly house: HouseRules) {}

  @Get('games')
  @Allow('anyone')
  @Returns(200, GamePage, 'The games on offer, with their options, paytables, odds and limits')
  async list(): Promise<Page<GameListing>> {
    this.#listing ??= this.#describeGames().catch((error: unknown) => {
      this.#listing = undefined;
      throw error;
    });
    return { items: await this.#listing, next: null };
  }

  async #describeGames(): Promise<GameListing[]> {
    const games = [...this.house.games.values()];
    const workerData = games.map((game) => ({
      game: game.id,
      rules: rulesOf(game),
      settings: this.house.settingsOf(game),
    }));
    const worker = new Worker(new URL('./odds.worker.js', import.meta.url), { workerData });
    const [odds] = (await once(worker, 'message')) as [Record<string, GameOdds>];
    const limits = [...this.house.currencies.values()].map((currency) => ({
      currency: currency.code,
      minStake: formatAmount(currency.minStake, currency.decimals),
      maxStake: formatAmount(currency.maxStake, currency.decimals),
      maxPayout: formatAmount(currency.maxPayout, currency.decimals),
    }));
    return games.map((game) => ({
      id: game.id,
      rules: rulesOf(game),
      summary: game.summary,
      scheme: this.house.scheme,
      settings: this.house.settingsOf(game),
      options: z.toJSONSchema(game.params, { io: 'input' }),
      paytables: game.paytablesUnder?.(this.house.settingsOf(game)) ?? game.paytables ?? null,
      ...(odds[game.id] as GameOdds),
      maxMultiplier: game.cap ? display(game.cap) : null,
      limits,
    }));
  }
}
