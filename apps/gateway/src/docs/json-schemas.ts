import { BrandId, LedgerEntry, LogEvent, Rollback, Settlement } from '@croupier/contracts';
import { z, type ZodObject } from 'zod';

/** Each under its CloudEvents type. */
export const EVENTS = new Map<string, ZodObject>(LogEvent.options.map((event) => [event.shape.type.value, event]));

/** A topic may still hold what an earlier release published. */
const onTopic = (record: ZodObject) =>
  z.object({
    ...record.shape,
    brand: BrandId.optional().describe('A record from before there were brands has none, and is of the default brand'),
  });

const SCHEMAS = new Map<string, ZodObject>([
  ['Settlement', onTopic(Settlement)],
  ['LedgerEntry', onTopic(LedgerEntry)],
  ['Rollback', onTopic(Rollback)],
  ...EVENTS,
]);

/** Draft 7, which AsyncAPI's own schemas extend. Unknown fields are allowed, since a release may add one. */
export function jsonSchemaOf(name: string): object | undefined {
  const schema = SCHEMAS.get(name);
  // Made anew, because a schema with an id would become a reference, which breaks inside the AsyncAPI document.
  return schema && { title: name, ...z.toJSONSchema(z.object(schema.shape), { target: 'draft-7', io: 'input' }) };
}
