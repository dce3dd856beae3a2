import { LogEvent, Settlement } from '@croupier/contracts';
import { z, type ZodType } from 'zod';

/** Each under its CloudEvents type. */
export const EVENTS = new Map<string, ZodType>(LogEvent.options.map((event) => [event.shape.type.value, event]));

const SCHEMAS = new Map<string, ZodType>([['Settlement', Settlement], ...EVENTS]);

/** Draft 7, which AsyncAPI's own schemas extend. Unknown fields are allowed, since a release may add one. */
export function jsonSchemaOf(name: string): object | undefined {
  const schema = SCHEMAS.get(name);
  return schema && { title: name, ...z.toJSONSchema(schema, { target: 'draft-7', io: 'input' }) };
}
