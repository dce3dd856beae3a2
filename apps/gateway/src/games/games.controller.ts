import { CONTROLS, type GameListing, type GameOdds, GamePage, type Page, TableGame } from '@croupier/contracts';
import { display, rulesOf, sharedGames } from '@croupier/games';
import { formatAmount, narrowed } from '@croupier/money';
import { Controller, Get } from '@nestjs/common';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { z } from 'zod';
import { Allow } from '../auth/caller.js';
import { KnownControls } from '../controls/known-controls.js';
import { Returns } from '../http/openapi.js';
import { TablesService } from '../tables/tables.service.js';
import { HouseRules } from './house-rules.js';
import { oddsOf } from './odds.js';

type Controlled = Pick<GameListing, 'suspended' | 'minRoundMs' | 'limits'>;
type Described = Omit<GameListing, keyof Controlled>;

@Controller('v1')
export class GamesController {
  #listing?: Promise<Described[]>;

  constructor(
    private readonly house: HouseRules,
    private readonly known: KnownControls,
    private readonly tables: TablesService,
  ) {}

  @Get('games')
  @Allow('anyone')
  @Returns(200, GamePage, 'The games on offer, with their options, paytables, odds and limits')
  async list(): Promise<Page<GameListing>> {
    this.#listing ??= this.#describeGames().catch((error: unknown) => {
      this.#listing = undefined;
      throw error;
    });
    const [games] = await Promise.all([this.#listing, this.known.loading]);
    const items = games.map(async (game) => ({ ...(await this.#atTable(game)), ...this.#controlled(game.id) }));
    return { items: await Promise.all(items), next: null };
  }

  /** A table plays by the terms of its chain. The list is still given while the engine cannot say what those are. */
  async #atTable(game: Described): Promise<Described> {
    const round = game.shared && (await this.tables.recent(TableGame.parse(game.id)).catch(() => undefined));
    return round ? { ...game, rules: round.rules, settings: round.settings, ...oddsOf(round) } : game;
  }

  #controlled(game: string): Controlled {
    const limits = [...this.house.currencies.values()].map((general) => {
      const own = this.known.ofHouse(CONTROLS.gameLimits(game, general.code));
      const { code, decimals, minStake, maxStake, maxPayout } =
        own && typeof own === 'object' ? narrowed(general, own) : general;
      const show = (units: bigint) => formatAmount(units, decimals);
      return { currency: code, minStake: show(minStake), maxStake: show(maxStake), maxPayout: show(maxPayout) };
    });
    const suspended = [CONTROLS.suspended, CONTROLS.gameSuspended(game)].some((name) => this.known.ofHouse(name));
    return { suspended, minRoundMs: Number(this.known.ofHouse(CONTROLS.minRoundMs)), limits };
  }

  async #describeGames(): Promise<Described[]> {
    const games = [...this.house.games.values()];
    const workerData = games.map((game) => ({
      game: game.id,
      rules: rulesOf(game),
      settings: this.house.settingsOf(game),
    }));
    const worker = new Worker(new URL('./odds.worker.js', import.meta.url), { workerData });
    const [odds] = (await once(worker, 'message')) as [Record<string, GameOdds>];
    return games.map((game) => ({
      id: game.id,
      rules: rulesOf(game),
      summary: game.summary,
      scheme: this.house.scheme,
      settings: this.house.settingsOf(game),
      options: z.toJSONSchema(game.params, { io: 'input' }),
      paytables: game.paytablesUnder?.(this.house.settingsOf(game)) ?? game.paytables ?? null,
      ...(odds[game.id] as GameOdds),
      shared: sharedGames.get(game.id) === game || undefined,
      maxMultiplier: game.cap ? display(game.cap) : null,
    }));
  }
}
