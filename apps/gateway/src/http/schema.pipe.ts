import { invalidRequest } from '@croupier/contracts';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { ZodType } from 'zod';
import { Refusal } from './outcomes.js';

/** Parses each argument that declares a schema. Unlike Nest's own pipe, it knows the name of a path parameter. */
export class SchemaPipe implements PipeTransform {
  transform(value: unknown, { schema, data: name }: ArgumentMetadata): unknown {
    return schema instanceof ZodType ? parseField(schema, value, name) : value;
  }
}

export function parseField<Value>(schema: ZodType<Value>, value: unknown, name?: string): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Refusal(invalidRequest(error, name === undefined ? [] : [name]));
  return data;
}
