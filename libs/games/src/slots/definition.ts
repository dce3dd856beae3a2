/** A slot of the Hanabi kind, as an operator writes it and as each of its rounds records it. */
import { z } from 'zod';
import { REELS, SCATTER, WILD } from './lines.js';

export const ROWS = 3;
const MAX_SYMBOLS = 16;
const MAX_LINES = 50;
const MAX_FREE_SPINS = 100;

function count(min: number, max: number) {
  const rule = `must be a whole number from ${min} to ${max}`;
  const unquoted = (value: unknown) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value);
  return z.preprocess(unquoted, z.int({ error: rule, abort: true }).min(min, rule).max(max, rule));
}

/** The fault of a field that is missing, or of another type. */
function mustBe(kind: string): { error: z.core.$ZodErrorMap } {
  return {
    error: ({ code, input }) =>
      code !== 'invalid_type' ? undefined : input === undefined ? 'is required' : `must be ${kind}`,
  };
}

/** A file may give it as a number. Like every multiplier, it is recorded as text. */
function multiplier(max: number) {
  const rule = `must be a whole number from 1 to ${max}`;
  const text = z.string(rule).refine((digits) => /^[1-9]\d*$/.test(digits) && Number(digits) <= max, rule);
  return z.preprocess((value) => (typeof value === 'number' ? String(value) : value), text);
}

const name = z
  .string(mustBe('text'))
  .regex(/^[a-z][a-z0-9-]{0,39}$/, 'must be 1 to 40 of a-z, 0-9 and "-", and begin with a letter');
const pay = multiplier(1_000_000);

const pays = z
  .strictObject({ 3: pay, 4: pay, 5: pay }, mustBe('an object such as {"3":5,"4":20,"5":100}'))
  .superRefine((row, context) => {
    for (const [shorter, longer] of [[3, 4] as const, [4, 5] as const]) {
      if (Number(row[longer]) < Number(row[shorter])) {
        context.addIssue({ code: 'custom', path: [longer], message: `must not be less than the pay for ${shorter}` });
      }
    }
  });

const fields = z.strictObject(
  {
    id: name,
    symbols: z
      .array(
        z.strictObject(
          { id: name, weight: count(1, 10_000), pays: pays.optional() },
          mustBe('an object with id, weight and pays'),
        ),
        mustBe('a list'),
      )
      .max(MAX_SYMBOLS, `must have at most ${MAX_SYMBOLS} symbols`),
    wildsPayAs: name,
    lines: z
      .array(
        z
          .array(count(0, ROWS - 1), mustBe('a list of rows such as [0,1,2,1,0]'))
          .length(REELS, `must give a row for each of the ${REELS} reels`),
        mustBe('a list'),
      )
      .min(1, 'must have a line')
      .max(MAX_LINES, `must have at most ${MAX_LINES} lines`),
    scatterPays: pays,
    freeSpins: count(1, MAX_FREE_SPINS),
    retriggerSpins: count(0, MAX_FREE_SPINS),
    maxFreeSpins: count(1, MAX_FREE_SPINS),
    ladder: z
      .array(multiplier(1_000), mustBe('a list'))
      .min(1, 'must have a multiplier')
      .max(MAX_FREE_SPINS, `must have at most ${MAX_FREE_SPINS} multipliers`),
    cap: multiplier(1_000_000),
  },
  mustBe('a JSON object'),
);

export type SlotDefinition = z.output<typeof fields>;
type Fault = [path: (string | number)[], message: string];

export const SlotDefinition = fields.superRefine(
  (definition, context) => {
    for (const [path, message] of faultsOf(definition)) context.addIssue({ code: 'custom', path, message });
  },
  { when: ({ issues }) => issues.length === 0 },
);

function* faultsOf({ symbols, lines, wildsPayAs, ladder, freeSpins, maxFreeSpins }: SlotDefinition): Generator<Fault> {
  const ids = symbols.map(({ id }) => id);
  for (const id of [WILD, SCATTER]) if (!ids.includes(id)) yield [['symbols'], `must have one with the id "${id}"`];
  for (const [i, { id, pays: row }] of symbols.entries()) {
    if (ids.indexOf(id) < i) yield [['symbols', i, 'id'], `is also the id of symbols.${ids.indexOf(id)}`];
    if (id === WILD && row) yield [['symbols', i, 'pays'], 'must be left out: wilds alone pay as wildsPayAs says'];
    if (id === SCATTER && row) yield [['symbols', i, 'pays'], 'must be left out: scatters pay by scatterPays'];
    if (id !== WILD && id !== SCATTER && !row) yield [['symbols', i, 'pays'], 'is required'];
  }
  if (!symbols.some(({ id, pays: row }) => id === wildsPayAs && row)) {
    yield [['wildsPayAs'], 'must be the id of a symbol that has pays'];
  }
  const shapes = lines.map(String);
  for (const [i, shape] of shapes.entries()) {
    if (shapes.indexOf(shape) < i) yield [['lines', i], `is the same line as lines.${shapes.indexOf(shape)}`];
  }
  if (maxFreeSpins < freeSpins) yield [['maxFreeSpins'], 'must not be less than freeSpins'];
  if (ladder.length > maxFreeSpins) yield [['ladder'], 'has more multipliers than there can be free spins'];
}
