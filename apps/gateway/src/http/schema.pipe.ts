import { invalidRequest } from '@croupier/contracts';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { compile, ZodType } from 'zod';
import { Refusal } from './outcomes.js';

/** Parses each argument that declares a schema. Unlike Nest's own pipe, it knows the name of a path parameter. */
export class SchemaPipe implements PipeTransform {
  readonly #compiled = new Map<ZodType, ZodType>();

  transform(value: unknown, { schema, data: name }: ArgumentMetadata): unknown {
    if (!(schema instanceof ZodType)) return value;
    const compiled = this.#compiled.get(schema) ?? compile(schema);
    this.#compiled.set(schema, compiled);
    return parseField(compiled, value, name);
  }
}

export function parseField<Value>(schema: ZodType<Value>, value: unknown, name?: string): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Refusal(invalidRequest(error, name === undefined ? [] : [name]));
  return data;
}
