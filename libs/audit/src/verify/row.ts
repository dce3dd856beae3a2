/** A row of a bet list, as people and spreadsheets write it, in the form that `verifyBet` takes. */
import { type Problem, shapeFault } from '@croupier/contracts';
import { gamesByRules } from '@croupier/games';
import type { z } from 'zod';
import { BetClaim, findGame, plainName, refusal } from './claim.js';
import { paramsOf } from './params.js';
import { findSharedGame } from './shared.js';

const MAX_DEPTH = 16;

export const REQUIRED_FIELDS = ['game', 'serverSeed', 'clientSeed', 'nonce'] as const;
/** For a round of a table. */
export const REQUIRED_SHARED_FIELDS = ['game', 'hash', 'salt'] as const;

const PARAMS = new Set([...gamesByRules.values()].flatMap((game) => [...paramsOf(game).keys()]));

const FIELDS = new Map<string, string>([
  ...[...PARAMS].flatMap((name) => [name, `params.${name}`].map((header) => [plainName(header), name] as const)),
  ...Object.keys(BetClaim.shape).map((name) => [plainName(name), name] as const),
  ...['serverseedhash', 'serverseedhashed', 'hashedserverseed', 'seedhash'].map(
    (name) => [name, 'commitment'] as const,
  ),
  ...['hash', 'gamehash', 'roundhash'].map((name) => [name, 'hash'] as const),
  ['salt', 'salt'],
  ['lasthash', 'lastHash'],
  ['unhashedserverseed', 'serverSeed'],
  ['serverseedunhashed', 'serverSeed'],
]);

/** The field or param that a header or a key names, if any. */
export function fieldOf(header: string): string | undefined {
  return FIELDS.get(plainName(header));
}

export type Claim = { claim: Record<string, unknown> } | { problem: Problem };

/** From a JSON row. It may be a round as the API gives it, with `serverSeed` added. */
export function claimOfObject(row: unknown): Claim {
  if (!isObject(row)) return refusal('row', 'must be an object, with game, serverSeed, clientSeed and nonce');
  const { hash, salt } = isObject(row.table) ? row.table : {};
  const entries = Object.entries({ hash, salt, ...row }).concat(
    isObject(row.settings) ? Object.entries(row.settings) : [],
  );
  // A round's `moves` are the steps that it took, and not the moves of an autobet.
  return claimOf(entries.filter(([key]) => key !== 'moves' || !('step' in row)));
}

/** From pairs of a header and its cell. The seeds are passed on exactly as they came. */
export function claimOf(cells: readonly (readonly [string, unknown])[]): Claim {
  const claim: Record<string, unknown> = {};
  const ownColumns = new Map<string, unknown>();
  for (const [header, cell] of cells) {
    const field = fieldOf(header);
    const isSeed = field === 'serverSeed' || field === 'clientSeed' || field === 'salt';
    const value = typeof cell === 'string' && !isSeed ? tidy(field, cell.trim()) : cell;
    if (field === undefined || value === null || value === undefined) continue;
    if (field in claim && claim[field] !== value) return refusal(field, 'is given twice, with different values');
    if (PARAMS.has(field)) ownColumns.set(field, value);
    else claim[field] = value;
  }

  const game = findSharedGame(claim.game) ?? (typeof claim.game === 'string' ? findGame(claim.game) : undefined);
  const params = claim.params ?? {};
  if (!game || 'problem' in game || !isObject(params)) return { claim };
  const twice = [...ownColumns.keys()].find((name) => name in params);
  if (twice) return refusal(`params.${twice}`, 'is given both in params and in a column of its own');
  const schemas = paramsOf(game);
  const read = [...Object.entries(params), ...ownColumns].map(
    ([name, value]) => [name, paramOf(value, schemas.get(name))] as const,
  );
  return { claim: { ...claim, params: Object.fromEntries(read) } };
}

function tidy(field: string | undefined, text: string): unknown {
  if (text === '') return undefined;
  if (field === 'params' || field === 'definition') return jsonOf(text) ?? text;
  // Three digits after a point or a comma could be thousands, so those are left to be refused.
  if (field === 'nonce') return text.replace(/^(\d+)[.,]00?$/, '$1');
  return field === 'houseEdge' || field === 'edition' ? text.replace(/^(\d+),/, '$1.') : text;
}

/** A cell has no type, and a converter may have guessed one, so a value is read in the first way that its param takes. */
function paramOf(value: unknown, schema: z.ZodType | undefined): unknown {
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  const text = String(value).trim();
  const list = jsonOf(`[${text.split(/[\s,;]+/).join()}]`);
  const readings = [text, jsonOf(text), text.toLowerCase(), text.toUpperCase(), text.replace(/,(?=\d\d?$)/, '.'), list];
  return (
    readings.find((reading) => reading !== undefined && schema?.safeParse(reading).success) ?? jsonOf(text) ?? text
  );
}

function jsonOf(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return shapeFault(value, MAX_DEPTH) ? undefined : value;
  } catch {
    return undefined;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
