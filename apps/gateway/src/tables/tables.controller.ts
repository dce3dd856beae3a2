import {
  type Chain,
  ChainPage,
  Cursor,
  type Page,
  PageQuery,
  TableGame,
  TableRoundPage,
  TableSnapshot,
} from '@croupier/contracts';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { Allow } from '../auth/caller.js';
import { Returns } from '../http/openapi.js';
import { Refusal } from '../http/outcomes.js';
import { Services, Traced } from '../services.js';
import { latestRound, tableClosed } from './tables.service.js';

const RoundNumber = Cursor.regex(/^[1-9]/, 'must be a whole number from 1');

@Controller('v1/tables/:game')
export class TablesController {
  @Get()
  @Allow('anyone')
  @Returns(200, TableSnapshot, "The table's latest round")
  async latest(
    @Traced() services: Services,
    @Param('game', { schema: TableGame }) game: TableGame,
  ): Promise<TableSnapshot> {
    const round = await latestRound(services, game);
    if (!round) throw tableClosed(game);
    return round;
  }

  @Get('rounds')
  @Allow('anyone')
  @Returns(200, TableRoundPage, "The table's rounds, newest first, each with its hash and point once it has ended")
  rounds(
    @Traced() services: Services,
    @Param('game', { schema: TableGame }) game: TableGame,
    @Query({ schema: PageQuery }) { after, limit }: PageQuery,
  ): Promise<Page<TableSnapshot>> {
    const before = after === undefined ? undefined : Number(after);
    return services.query('game-engine', 'tableRounds', { game, before, limit });
  }

  @Get('rounds/:number')
  @Allow('anyone')
  @Returns(200, TableSnapshot, "One of the table's rounds")
  async round(
    @Traced() services: Services,
    @Param('game', { schema: TableGame }) game: TableGame,
    @Param('number', { schema: RoundNumber }) number: string,
  ): Promise<TableSnapshot> {
    const range = { from: Number(number), before: Number(number) + 1, limit: 1 };
    const [round] = (await services.query('game-engine', 'tableRounds', { game, ...range })).items;
    if (!round) throw new Refusal({ code: 'not_found', field: 'number', detail: 'number: there is no such round' });
    return round;
  }

  @Get('chains')
  @Allow('anyone')
  @Returns(
    200,
    ChainPage,
    "The table's hash chains in the order of play, each with its last hash and its salt's source",
  )
  chains(
    @Traced() services: Services,
    @Param('game', { schema: TableGame }) game: TableGame,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<Chain>> {
    return services.query('seed-service', 'chains', { game, ...query });
  }
}
