import { gameShapes } from '@croupier/games/shapes';
import { z } from 'zod';

/** As OpenAPI 3.0 writes one. */
export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface GameSchemas {
  readonly id: string;
  readonly summary: string;
  /** As a bet gives them. A round has the same, with the defaults filled in. */
  readonly params: JsonSchema;
  readonly state: JsonSchema;
  readonly draw: JsonSchema;
  /** By their `type`. */
  readonly moves: ReadonlyMap<string, JsonSchema>;
}

/** The JSON of each built-in game, from which the OpenAPI document and the client's types are made. */
export function gameSchemas(): GameSchemas[] {
  return gameShapes().map(({ id, summary, params, state, draw, moves }) => ({
    id,
    summary,
    params: jsonOf(params, 'input'),
    state: jsonOf(state, 'output'),
    draw: jsonOf(draw, 'output'),
    moves: new Map(moves.flatMap((move) => byType(jsonOf(move, 'input')))),
  }));
}

function jsonOf(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  return z.toJSONSchema(schema, { target: 'openapi-3.0', io, override: ({ jsonSchema }) => closeBound(jsonSchema) });
}

/** OpenAPI 3.0 and later drafts of JSON Schema write "less than" in different ways, and "at most" in the same. */
function closeBound(schema: z.core.JSONSchema.BaseSchema): void {
  if (schema.type !== 'integer' || schema.exclusiveMaximum !== true || schema.maximum === undefined) return;
  schema.maximum--;
  delete schema.exclusiveMaximum;
}

/** Moves that differ only in their `type` may share a schema. */
function byType(move: JsonSchema): [string, JsonSchema][] {
  const { enum: types = [] } = move.properties?.type as JsonSchema;
  return types.map((type) => [
    String(type),
    { ...move, properties: { ...move.properties, type: { type: 'string', enum: [type] } } },
  ]);
}
