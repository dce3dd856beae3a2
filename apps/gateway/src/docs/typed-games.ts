/**
 * The routes take and give any game's JSON, and leave its checking to the game. This puts each game's own schemas in their
 * place in the OpenAPI document, so that a generated client has a `MinesBet` and a `MinesRound`.
 */
import { type GameSchemas, gameSchemas, type JsonSchema } from '@croupier/catalogue';
import type { OpenAPIObject } from '@nestjs/swagger';
import { dequal } from 'dequal/lite';

type Schemas = Record<string, JsonSchema>;
/** The schemas that the routes declare. */
type General = Record<'bet' | 'action' | 'round' | 'step', JsonSchema>;

const OTHER = "An operator's own slot, or a game of a later release";

const ref = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });
const fieldsOf = (schema: JsonSchema) => schema.properties as Schemas;
const anyOf = (names: string[]): JsonSchema => (names.length === 1 ? ref(names.join()) : { anyOf: names.map(ref) });
const nameOf = (id: string) => id.replace(/(?:^|-)(.)/g, (_all, letter: string) => letter.toUpperCase());

export function typeGames(document: OpenAPIObject): void {
  const schemas = document.components?.schemas as Schemas;
  const [placing, acting] = [bodyOf(document, '/v1/rounds'), bodyOf(document, '/v1/rounds/{id}/actions')];
  const round = schemas.Round as JsonSchema;
  const { items: step } = fieldsOf(round).moves as { items: JsonSchema };
  // Each game's moves repeat these.
  schemas.MoveProblem = fieldsOf(step).problem as JsonSchema;
  schemas.SignedMove = fieldsOf(acting.schema).signed as JsonSchema;
  const general = {
    bet: placing.schema,
    action: withFields(acting.schema, { signed: ref('SignedMove') }),
    step: withFields(step, { problem: ref('MoveProblem') }),
    round,
  };

  const games = gameSchemas();
  const unlisted = (schema: JsonSchema) => ({
    ...withFields(schema, { game: { ...fieldsOf(schema).game, not: { enum: games.map(({ id }) => id) } } }),
    description: OTHER,
    example: undefined,
  });
  const union = (kind: string) => [...games.map(({ id }) => nameOf(id)), 'Other'].map((name) => ref(name + kind));
  const actions = games.flatMap(({ id, moves }) => [...moves.keys()].map((type) => actionName(moveName(id, type))));

  Object.assign(schemas, ...games.map((game) => schemasOf(game, general)), {
    BetBase: leaveOpen(general.bet, ['game', 'params']),
    RoundBase: leaveOpen(round, ['game', 'params', 'state', 'draw', 'moves', 'actions']),
    OtherBet: unlisted(general.bet),
    OtherRound: unlisted(round),
    OtherAction: { ...general.action, description: 'A move of a game of a later release', example: undefined },
    Round: { description: 'Its `game` says which', oneOf: union('Round') },
  });
  placing.schema = { oneOf: union('Bet'), example: general.bet.example };
  acting.schema = { ...anyOf([...actions, 'OtherAction']), example: general.action.example };
}

function schemasOf({ id, summary, params, state, draw, moves }: GameSchemas, general: General): Schemas {
  const name = nameOf(id);
  const named = [...moves].map(([type, move]) => [moveName(id, type), move] as const);
  const names = named.map(([move]) => move);
  const listOf = (field: string, items: JsonSchema): JsonSchema =>
    moves.size > 0 ? { ...fieldsOf(general.round)[field], items } : { type: 'array', maxItems: 0, items: {} };
  const narrowed = (base: string, fields: Schemas, required?: string[]): JsonSchema => ({
    description: summary,
    allOf: [{ type: 'object', properties: { game: { type: 'string', enum: [id] }, ...fields }, required }, ref(base)],
  });
  const { step, signed } = fieldsOf(general.action) as Record<'step' | 'signed', JsonSchema>;
  const asAction = (move: JsonSchema) => ({
    ...withFields(move, { step, signed }),
    required: [...(move.required ?? []), 'step'],
  });

  return {
    [`${name}Params`]: withNamedMoves(params, named),
    [`${name}State`]: state,
    [`${name}Draw`]: draw,
    ...Object.fromEntries(named),
    ...Object.fromEntries(named.map(([move, schema]) => [actionName(move), asAction(schema)])),
    ...(moves.size > 0 && { [`${name}Step`]: withFields(general.step, { action: anyOf(names) }) }),
    [`${name}Bet`]: narrowed('BetBase', { params: ref(`${name}Params`) }, params.required && ['params']),
    [`${name}Round`]: narrowed('RoundBase', {
      params: ref(`${name}Params`),
      state: { nullable: true, anyOf: [ref(`${name}State`)] },
      draw: ref(`${name}Draw`),
      moves: listOf('moves', ref(`${name}Step`)),
      actions: listOf('actions', anyOf(names.map((move) => actionName(move)))),
    }),
  };
}

/** Video poker's move "draw" must not take the name of its draw. */
function moveName(id: string, type: string): string {
  return `${nameOf(id)}${nameOf(type)}Move`;
}

/** A move with its step, as it is sent. */
function actionName(move: string): string {
  return move.replace(/Move$/, 'Action');
}

/** An autobet's `moves` are those of its game. */
function withNamedMoves(params: JsonSchema, named: (readonly [string, JsonSchema])[]): JsonSchema {
  const { moves } = fieldsOf(params);
  const options = (moves?.items as JsonSchema | undefined)?.oneOf;
  if (!options) return params;
  const names = named.filter(([, move]) => options.some((option) => dequal(option, move))).map(([name]) => name);
  return names.length === options.length ? withFields(params, { moves: { ...moves, items: anyOf(names) } }) : params;
}

/** `allOf` cannot add a field to an object that takes no others, so a base lists them all, and gives these no type. */
function leaveOpen(schema: JsonSchema, names: string[]): JsonSchema {
  const open = names.map((name): [string, JsonSchema] => [name, {}]);
  return { ...withFields(schema, Object.fromEntries(open)), description: 'What all games share', example: undefined };
}

function withFields(schema: JsonSchema, fields: Schemas): JsonSchema {
  return { ...schema, properties: { ...schema.properties, ...fields } };
}

function bodyOf({ paths }: OpenAPIObject, path: string): { schema: JsonSchema } {
  const body = paths[path]?.post?.requestBody;
  if (!body || !('content' in body)) throw new Error(`POST ${path} has no body`);
  return body.content['application/json'] as { schema: JsonSchema };
}
