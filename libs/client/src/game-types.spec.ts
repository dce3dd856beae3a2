import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { gameSchemas } from '../../catalogue/src/game-schemas.js';

const FILE = 'libs/client/src/game-types.ts';

/** With `isFilled`, a field that has a default is always there. */
function typeOf(schema, isFilled = false): string {
  const { nullable, ...plain } = schema;
  const options = schema.anyOf ?? schema.oneOf;
  if (nullable) return `${typeOf(plain, isFilled)} | null`;
  if (options) return options.map((option) => typeOf(option, isFilled)).join(' | ');
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.type === 'array') return `(${typeOf(schema.items, isFilled)})[]`;
  if (schema.type === 'integer') return 'number';
  if (['string', 'number', 'boolean'].includes(schema.type)) return schema.type;
  if (schema.type !== 'object') throw new Error(`no type is known for ${JSON.stringify(schema)}`);
  const fields = Object.entries(schema.properties).map(([name, field]) => {
    const isThere = schema.required?.includes(name) || (isFilled && 'default' in field);
    const comment = field.description ? `\n/** ${field.description}. */\n` : '';
    return `${comment}${name}${isThere ? '' : '?'}: ${typeOf(field, isFilled)}`;
  });
  return fields.length > 0 ? `{ ${fields.join('; ')} }` : 'Record<string, never>';
}

function source(): string {
  const games = gameSchemas().map(
    ({ id, params, state, draw, moves }) => `'${id}': {
      options: ${typeOf(params)};
      params: ${typeOf(params, true) === typeOf(params) ? `GameTypes['${id}']['options']` : typeOf(params, true)};
      state: ${typeOf(state)};
      draw: ${typeOf(draw)};
      move: ${[...moves.values()].map((move) => typeOf(move)).join(' | ') || 'never'};
    }`,
  );
  const input = `// Made from the games' own schemas by \`UPDATE_GOLDEN=1 npm test -- game-types\`. Do not edit it.

    export interface GameTypes {\n${games.join(';\n')} }`;
  const prettier = ['node_modules/prettier/bin/prettier.cjs', '--stdin-filepath', FILE];
  return execFileSync(process.execPath, prettier, { input, encoding: 'utf8' });
}

test("the client's types are those of the games' schemas", () => {
  const made = source();
  if (process.env.UPDATE_GOLDEN) writeFileSync(FILE, made);
  expect(readFileSync(FILE, 'utf8')).toBe(made);
});
